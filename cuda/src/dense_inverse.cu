#include "cuda/src/executor.cuh"

/// The sweeps of core/kernels/solver/dense_inverse.hpp, a block K of pivots at a time. With T the table before, and G
/// the inverse within K of the network that is left,
///
///   T'[K, j] = G T[K, j]                      T'[K, K] = G
///   T'[i, j] = T[i, j] + T[i, K] T'[K, j]     T'[i, K] = T[i, K] G
///
/// A block of threads takes a square tile, and each of its warps a row.
namespace meander::gpu {
namespace {

constexpr int kTile = 32;

struct BlockSweep {
  int rows;
  int first;
  const double* before;
  double* after;

  __device__ int width() const { return rows + 1; }
  __device__ bool isPivot(int index) const { return index >= first && index < min(first + kTile, rows); }
};

template <class Real>
__device__ Real sumOverWarp(Real value) {
  for (int distance = kTile / 2; distance > 0; distance /= 2) value += __shfl_xor_sync(~0U, value, distance);
  return value;
}

/// Each block finds G for itself, which is quicker than a launch to share it.
template <class Real>
__global__ void __launch_bounds__(kTile* kTile) sweepPivotRows(const BlockSweep sweep) {
  __shared__ Real passed[2][kTile + 2];  // The pivot's row, its grounding and its resistance; pivots take turns.
  __shared__ Real tile[kTile][kTile];
  const int lane = threadIdx.x;
  const int k = threadIdx.y;
  const int column = blockIdx.x * kTile + lane;
  const double* row = sweep.before + (sweep.first + k) * sweep.width();
  const int pivots = min(kTile, sweep.rows - sweep.first);

  // All that lies after the block counts as ground.
  Real own = k < pivots && lane < pivots ? static_cast<Real>(row[sweep.first + lane]) : 0;
  Real grounding = 0;
  for (int j = sweep.first + pivots + lane; k < pivots && j < sweep.width(); j += kTile)
    grounding += static_cast<Real>(row[j]);
  grounding = sumOverWarp(grounding);
  tile[k][lane] = k < pivots && column < sweep.width() ? static_cast<Real>(row[column]) : 0;
  if (sweep.isPivot(column)) tile[k][lane] = lane == k ? 1 : 0;

  for (int pivot = 0; pivot < pivots; ++pivot) {
    Real* through = passed[pivot % 2];
    if (k == pivot) {
      const Real conductance = grounding + sumOverWarp(lane > pivot ? own : 0);
      through[lane] = own;
      if (lane == 0) {
        through[kTile] = grounding;
        through[kTile + 1] = 1 / conductance;
      }
    }
    __syncthreads();
    const Real towardsPivot = __shfl_sync(~0U, own, pivot);
    const Real share = (k == pivot ? 1 : towardsPivot) * through[kTile + 1];
    own = lane == pivot ? share : (k == pivot ? 0 : own) + share * through[lane];
    grounding += share * through[kTile];
  }

  Real sum = 0;
  for (int m = 0; m < pivots; ++m) sum += __shfl_sync(~0U, own, m) * tile[m][lane];
  if (k < pivots && column < sweep.width()) sweep.after[(sweep.first + k) * sweep.width() + column] = sum;
}

template <class Real>
__global__ void __launch_bounds__(kBlockThreads) sweepOtherRows(const BlockSweep sweep) {
  constexpr int kWarps = kBlockThreads / kTile;
  __shared__ Real towardsPivots[kTile][kTile];
  __shared__ Real pivotRows[kTile][kTile];
  const int top = blockIdx.y * kTile;
  if (top == sweep.first) return;
  const int lane = threadIdx.x;
  const int column = blockIdx.x * kTile + lane;
  const bool hasColumn = column < sweep.width();
  Real sums[kTile / kWarps];
  for (int turn = 0, k = threadIdx.y; turn < kTile / kWarps; ++turn, k += kWarps) {
    const double* row = sweep.before + (top + k) * sweep.width();
    const bool hasRow = top + k < sweep.rows;
    towardsPivots[k][lane] =
        hasRow && sweep.isPivot(sweep.first + lane) ? static_cast<Real>(row[sweep.first + lane]) : 0;
    sums[turn] = hasRow && hasColumn && !sweep.isPivot(column) ? static_cast<Real>(row[column]) : 0;
    pivotRows[k][lane] = hasColumn && sweep.isPivot(sweep.first + k)
                             ? static_cast<Real>(sweep.after[(sweep.first + k) * sweep.width() + column])
                             : 0;
  }
  __syncthreads();
  for (int m = 0; m < kTile; ++m) {
    for (int turn = 0; turn < kTile / kWarps; ++turn)
      sums[turn] = fma(towardsPivots[threadIdx.y + turn * kWarps][m], pivotRows[m][lane], sums[turn]);
  }
  for (int turn = 0, row = top + threadIdx.y; turn < kTile / kWarps; ++turn, row += kWarps) {
    if (hasColumn && row < sweep.rows) sweep.after[row * sweep.width() + column] = sums[turn];
  }
}

template <class Real>
void launchSweep(const BlockSweep& sweep) {
  const unsigned across = sweep.rows / kTile + 1;
  const unsigned down = (sweep.rows + kTile - 1) / kTile;
  sweepPivotRows<Real><<<across, dim3(kTile, kTile), 0, cudaStreamPerThread>>>(sweep);
  if (down > 1)
    sweepOtherRows<Real><<<dim3(across, down), dim3(kTile, kBlockThreads / kTile), 0, cudaStreamPerThread>>>(sweep);
  check(cudaGetLastError());
}

}  // namespace

void Executor::invertNetwork(kernels::Buffer<Executor, double>& table, int rows, bool singleSuffices) {
  throwIfStopped();
  kernels::Buffer<Executor, double> spare(*this, table.size());
  for (int first = 0; first < rows; first += kTile) {
    (singleSuffices ? launchSweep<float> : launchSweep<double>)({rows, first, table.data(), spare.data()});
    std::swap(table, spare);
  }
}

}  // namespace meander::gpu
