#include "cuda/src/executor.cuh"

/// The sweeps of core/kernels/solver/dense_inverse.hpp, a block K of pivots at a time. With T the table before, and G
/// the inverse within K of the network that is left,
///
///   T'[K, j] = G T[K, j]                      T'[K, K] = G
///   T'[i, j] = T[i, j] + T[i, K] T'[K, j]     T'[i, K] = T[i, K] G
///
/// A block of threads takes square tiles, and each of its warps a row. One launch does all the sweeps.
namespace meander::gpu {
namespace {

constexpr int kTile = 32;
constexpr int kTilesAtOnce = 4;

struct BlockSweep {
  int rows;
  int first;
  double* before;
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
__device__ void sweepPivotRows(const BlockSweep& sweep, int left, Real (*tile)[kTile]) {
  __shared__ Real passed[2][kTile + 2];  // The pivot's row, its grounding and its resistance; pivots take turns.
  const int lane = threadIdx.x % kTile;
  const int k = threadIdx.x / kTile;
  const int column = left + lane;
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
__device__ void sweepOtherRows(const BlockSweep& sweep, int left, int top, Real (*pivotRows)[kTile]) {
  __shared__ Real towardsPivots[kTilesAtOnce][kTile][kTile];
  const int lane = threadIdx.x % kTile;
  const int k = threadIdx.x / kTile;
  const int column = left + lane;
  const bool hasColumn = column < sweep.width();
  const auto rowOf = [&](int turn) { return top + turn * kTile + k; };
  const auto isSwept = [&](int turn) { return rowOf(turn) < sweep.rows && !sweep.isPivot(rowOf(turn)); };
  Real sums[kTilesAtOnce];
  for (int turn = 0; turn < kTilesAtOnce; ++turn) {
    const double* row = sweep.before + rowOf(turn) * sweep.width();
    towardsPivots[turn][k][lane] =
        isSwept(turn) && sweep.isPivot(sweep.first + lane) ? static_cast<Real>(row[sweep.first + lane]) : 0;
    sums[turn] = isSwept(turn) && hasColumn && !sweep.isPivot(column) ? static_cast<Real>(row[column]) : 0;
  }
  pivotRows[k][lane] = hasColumn && sweep.isPivot(sweep.first + k)
                           ? static_cast<Real>(sweep.after[(sweep.first + k) * sweep.width() + column])
                           : 0;
  __syncthreads();
#pragma unroll
  for (int m = 0; m < kTile; ++m) {
    for (int turn = 0; turn < kTilesAtOnce; ++turn)
      sums[turn] = fma(towardsPivots[turn][k][m], pivotRows[m][lane], sums[turn]);
  }
  for (int turn = 0; turn < kTilesAtOnce; ++turn) {
    if (hasColumn && isSwept(turn)) sweep.after[rowOf(turn) * sweep.width() + column] = sums[turn];
  }
}

__host__ __device__ int tilesAcross(int rows) { return rows / kTile + 1; }
__host__ __device__ int groupsOfTiles(int rows) {
  return tilesAcross(rows) * ((rows - 1) / (kTilesAtOnce * kTile) + 1);
}

template <class Real>
__global__ void __launch_bounds__(kTile* kTile) invertKernel(BlockSweep sweep, unsigned* arrivals) {
  __shared__ Real tile[kTile][kTile];
  const int across = tilesAcross(sweep.rows);
  for (unsigned meetings = 0; sweep.first < sweep.rows;
       sweep = {sweep.rows, sweep.first + kTile, sweep.after, sweep.before}) {
    for (int k = blockIdx.x; k < across; k += gridDim.x) {
      sweepPivotRows(sweep, k * kTile, tile);
      __syncthreads();
    }
    meetOtherBlocks(arrivals, ++meetings);
    for (int k = blockIdx.x; k < groupsOfTiles(sweep.rows); k += gridDim.x) {
      sweepOtherRows(sweep, k % across * kTile, k / across * kTilesAtOnce * kTile, tile);
      __syncthreads();
    }
    meetOtherBlocks(arrivals, ++meetings);
  }
}

}  // namespace

void Executor::invertNetwork(kernels::Buffer<Executor, double>& table, int rows, bool singleSuffices) {
  kernels::Buffer<Executor, double> spare(*this, table.size());
  const kernels::Buffer<Executor, unsigned> counter(*this, 1);
  check(cudaMemsetAsync(counter.data(), 0, sizeof(unsigned), cudaStreamPerThread));
  // Two turns each leave room on the card for the frames that are solved beside this one.
  launchTogether(singleSuffices ? invertKernel<float> : invertKernel<double>, (groupsOfTiles(rows) + 1) / 2,
                 kTile * kTile, BlockSweep{rows, 0, table.data(), spare.data()}, counter.data());
  if ((rows + kTile - 1) / kTile % 2 == 1) std::swap(table, spare);
}

}  // namespace meander::gpu
