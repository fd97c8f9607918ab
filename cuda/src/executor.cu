#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

#include "cuda/src/executor.cuh"

namespace meander::gpu {
namespace {

/// CUB's calls first say how much scratch they need, and then run.
template <class Call>
void withScratch(Executor& ex, Call call) {
  std::size_t bytes = 0;
  check(call(nullptr, bytes));
  const kernels::Buffer<Executor, unsigned char> scratch(ex, std::max<std::size_t>(bytes, 1));
  check(call(scratch.data(), bytes));
}

constexpr int kScanThreads = 1024;
/// A small sample is bound by the number of calls to the driver, and CUB's scan makes six.
constexpr int kFewCounts = 48 * kScanThreads;

template <class T>
__global__ void __launch_bounds__(kScanThreads) scanInOneBlock(T* values, int counts, T* total) {
  constexpr int kPerThread = 4;
  using BlockScan = cub::BlockScan<T, kScanThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename BlockScan::TempStorage storage;
  T before = 0;
  for (int start = 0; start < counts; start += kPerThread * kScanThreads) {
    const int first = start + kPerThread * threadIdx.x;
    T own[kPerThread];
    for (int k = 0; k < kPerThread; ++k) own[k] = first + k < counts ? values[first + k] : 0;
    T sum = 0;
    BlockScan(storage).ExclusiveSum(own, own, sum);
    for (int k = 0; k < kPerThread && first + k < counts; ++k) values[first + k] = before + own[k];
    before += sum;
    __syncthreads();
  }
  if (threadIdx.x == 0) *total = values[counts] = before;
}

}  // namespace

Executor::Executor(std::shared_ptr<Device> device) : device_(std::move(device)), scratch_(*this, 1) {
  check(cudaMemsetAsync(&scratch_.data()->blocksDone, 0, sizeof(unsigned), cudaStreamPerThread));
}

void Executor::fetchBytes(void* to, const void* from, std::size_t bytes) const {
  require(bytes <= Mailboxes::kBytes, "the value is too large to be fetched");
  const Mailboxes::Box box = device_->mailboxes().take();
  check(cudaMemcpyAsync(box.get(), from, bytes, cudaMemcpyDeviceToHost, cudaStreamPerThread));
  check(cudaStreamSynchronize(cudaStreamPerThread));
  std::memcpy(to, box.get(), bytes);
}

template <class T>
T Executor::countsToOffsets(T* values, int counts) {
  throwIfStopped();
  if (counts <= kFewCounts) {
    const Mailbox<T> total(*this);
    scanInOneBlock<<<1, kScanThreads, 0, cudaStreamPerThread>>>(values, counts, total.place());
    check(cudaGetLastError());
    return total.collect();
  }
  check(cudaMemsetAsync(values + counts, 0, sizeof(T), cudaStreamPerThread));
  withScratch(*this, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, values, counts + 1, cudaStreamPerThread);
  });
  return kernels::fetch(*this, values + counts);
}

template int Executor::countsToOffsets(int*, int);
template std::uint32_t Executor::countsToOffsets(std::uint32_t*, int);
template std::int64_t Executor::countsToOffsets(std::int64_t*, int);

void Executor::sortByKey(kernels::Buffer<Executor, kernels::Word>& keys, kernels::Buffer<Executor, int>& values,
                         int bits) {
  const int n = static_cast<int>(keys.size());
  if (n == 0) return;
  throwIfStopped();
  kernels::Buffer<Executor, kernels::Word> otherKeys(*this, n);
  kernels::Buffer<Executor, int> otherValues(*this, n);
  cub::DoubleBuffer keyPair(keys.data(), otherKeys.data());
  cub::DoubleBuffer valuePair(values.data(), otherValues.data());
  withScratch(*this, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keyPair, valuePair, n, 0, bits, cudaStreamPerThread);
  });
  if (keyPair.selector != 0) std::swap(keys, otherKeys);
  if (valuePair.selector != 0) std::swap(values, otherValues);
}

Executor::Recording::Recording(const std::function<void()>& launches) {
  const auto endCapture = [] {
    cudaGraph_t graph = nullptr;
    cudaStreamEndCapture(cudaStreamPerThread, &graph);
    return std::unique_ptr<CUgraph_st, decltype(&cudaGraphDestroy)>(graph, cudaGraphDestroy);
  };
  check(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeThreadLocal));
  try {
    launches();
  } catch (...) {
    endCapture();
    throw;
  }
  const auto captured = endCapture();
  cudaGraphExec_t graph = nullptr;
  check(cudaGraphInstantiate(&graph, captured.get()));
  graph_.reset(graph, cudaGraphExecDestroy);
}

}  // namespace meander::gpu
