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
void Executor::exclusiveScan(T* values, int n) {
  throwIfStopped();
  withScratch(*this, [&](void* scratch, std::size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, values, n, cudaStreamPerThread);
  });
}

template void Executor::exclusiveScan(int*, int);
template void Executor::exclusiveScan(std::uint32_t*, int);
template void Executor::exclusiveScan(std::int64_t*, int);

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
