#pragma once

#include <cooperative_groups.h>

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <functional>

#include "core/kernels/base/queue.hpp"
#include "core/model/errors.hpp"
#include "cuda/src/device.cuh"

namespace meander::gpu {

inline constexpr int kBlockThreads = 256;
/// A reduction's grid depends on its size alone, so sums repeat from run to run and from card to card.
inline constexpr int kMaxReduceBlocks = 4096;
inline constexpr std::size_t kMaxReduceBytes = 128;

struct ReduceScratch {
  alignas(16) unsigned char parts[kMaxReduceBlocks * kMaxReduceBytes];
  alignas(16) unsigned char whole[kMaxReduceBytes];
  unsigned blocksDone;  ///< 0 between launches.
};

/// At most 80 registers a thread: the searches, which would take more for their rare cases, are bound by latency.
template <class F>
__global__ void __launch_bounds__(kBlockThreads, 3) forEachKernel(int n, const __grid_constant__ F f) {
  const int i = blockIdx.x * kBlockThreads + threadIdx.x;
  if (i < n) f(i);
}

template <class F>
__global__ void __launch_bounds__(kBlockThreads) forEachQueuedKernel(const int* count, const __grid_constant__ F f) {
  const int n = *count;
  for (int i = blockIdx.x * kBlockThreads + threadIdx.x; i < n; i += gridDim.x * kBlockThreads) f(i);
}

/// The blocks wait for each other between rounds, so there are no more of them than can run at once.
template <int Lanes, class Visit>
__global__ void __launch_bounds__(kBlockThreads) drainKernel(const __grid_constant__ kernels::RoundQueues queues,
                                                             int round, int end, const __grid_constant__ Visit visit) {
  const int thread = blockIdx.x * kBlockThreads + threadIdx.x;
  for (; round < end; ++round) {
    const kernels::Queue from = queues.of(round);
    const int n = kernels::atomic::load(from.count);
    if (thread == 0) *queues.of(round + 2).count = 0;
    if (n == 0) return;
    const kernels::Frontier next(queues.of(round + 1));
    for (int i = thread / Lanes; i < n; i += gridDim.x * (kBlockThreads / Lanes))
      visit(from.items[i], thread % Lanes, round, next);
    if (gridDim.x > 1) {
      cooperative_groups::this_grid().sync();
    } else {
      __syncthreads();
    }
  }
}

/// A block takes its room in the queue at once, and keeps its items in order.
template <class F>
__global__ void __launch_bounds__(kBlockThreads)
    enqueueKernel(int n, int* items, int* count, const __grid_constant__ F choose) {
  using BlockScan = cub::BlockScan<int, kBlockThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename BlockScan::TempStorage storage;
  __shared__ int start;
  const int i = blockIdx.x * kBlockThreads + threadIdx.x;
  const int item = i < n ? choose(i) : -1;
  int place = 0;
  int total = 0;
  BlockScan(storage).ExclusiveSum(item >= 0 ? 1 : 0, place, total);
  if (threadIdx.x == 0 && total > 0) start = atomicAdd(count, total);
  __syncthreads();
  if (item >= 0) items[start + place] = item;
}

struct Merge {
  template <class T>
  __device__ T operator()(T a, const T& b) const {
    a.merge(b);
    return a;
  }
};

/// The block that finishes last merges the blocks' parts, in their order.
template <class T, class F, class Finish>
__global__ void __launch_bounds__(kBlockThreads)
    reduceKernel(int n, const __grid_constant__ F f, const __grid_constant__ Finish finish, ReduceScratch* scratch) {
  using BlockReduce = cub::BlockReduce<T, kBlockThreads>;
  __shared__ typename BlockReduce::TempStorage storage;
  __shared__ bool isLast;
  T* parts = reinterpret_cast<T*>(scratch->parts);
  T part;
  // The warps swap places each round. Otherwise, on a grid whose width divides the stride, the same few would get all
  // the voxels at its faces, which are slow.
  constexpr unsigned kWarp = 32;
  unsigned place = threadIdx.x;
  for (int first = blockIdx.x * kBlockThreads; first < n; first += gridDim.x * kBlockThreads) {
    if (const int i = first + static_cast<int>(place); i < n) f(i, part);
    place = (place + kWarp) % kBlockThreads;
  }
  part = BlockReduce(storage).Reduce(part, Merge{});
  if (gridDim.x > 1) {
    if (threadIdx.x == 0) {
      parts[blockIdx.x] = part;
      __threadfence();
      isLast = atomicInc(&scratch->blocksDone, gridDim.x - 1) == gridDim.x - 1;
      __threadfence();
    }
    __syncthreads();
    if (!isLast) return;
    part = T{};
    for (unsigned block = threadIdx.x; block < gridDim.x; block += kBlockThreads) part.merge(parts[block]);
    part = BlockReduce(storage).Reduce(part, Merge{});
  }
  if (threadIdx.x == 0) finish(part);
}

template <class T>
struct StoreIn {
  T* place;

  __device__ void operator()(const T& whole) const { *place = whole; }
};

/// Runs the kernels of core/kernels on the calling thread's stream.
class Executor {
 public:
  /// A frontier is small, so a round is bound by latency, and several threads share an atom.
  static constexpr int kLanes = 8;

  /// A CUDA graph: the cycle's many small kernels start without a launch each.
  class Recording {
   public:
    explicit Recording(const std::function<void()>& launches);
    void operator()() const { check(cudaGraphLaunch(graph_.get(), cudaStreamPerThread)); }

   private:
    std::shared_ptr<CUgraphExec_st> graph_;
  };

  /// A call's `should_stop`, with its context.
  struct Stop {
    std::int32_t (*isRequested)(void* context) = nullptr;
    void* context = nullptr;
  };

  explicit Executor(std::shared_ptr<Device> device);

  /// While that stop is requested, a launch throws Cancelled instead. Kernels that were launched run to their end.
  void stopOn(const Stop& stop) { stop_ = stop; }

  void* allocateBytes(std::size_t bytes) const { return device_->allocate(bytes); }
  static void release(void* memory) { Device::release(memory); }
  std::size_t freeBytes() const { return device_->freeBytes(); }
  void copyIn(void* to, const void* from, std::size_t bytes) const { device_->copyIn(to, from, bytes); }
  void copyOut(void* to, const void* from, std::size_t bytes) const { device_->copyOut(to, from, bytes); }

  template <class F>
  void forEach(int n, const F& f) const {
    if (n == 0) return;
    throwIfStopped();
    forEachKernel<<<blocksFor(n), kBlockThreads, 0, cudaStreamPerThread>>>(n, f);
    check(cudaGetLastError());
  }

  template <class F>
  void enqueueChosen(int n, int* items, int* count, const F& choose) const {
    if (n == 0) return;
    throwIfStopped();
    enqueueKernel<<<blocksFor(n), kBlockThreads, 0, cudaStreamPerThread>>>(n, items, count, choose);
    check(cudaGetLastError());
  }

  template <class F>
  void forTasks(int n, const F& f) const {
    forEach(n, f);
  }

  template <class F>
  void forEachQueued(int most, const int* count, const F& f) const {
    constexpr int kMostBlocks = 1024;
    throwIfStopped();
    forEachQueuedKernel<<<std::clamp(blocksFor(most), 1, kMostBlocks), kBlockThreads, 0, cudaStreamPerThread>>>(count,
                                                                                                                f);
    check(cudaGetLastError());
  }

  /// `front` is about the most items in a round.
  template <int Lanes, class Visit>
  void drainInRounds(kernels::RoundQueues queues, int front, int round, int end, Visit visit) const {
    throwIfStopped();
    const auto kernel = reinterpret_cast<const void*>(drainKernel<Lanes, Visit>);
    const int blocks = std::clamp(blocksFor(front * Lanes), 1, device_->mostCooperatingBlocks(kernel, kBlockThreads));
    void* arguments[] = {&queues, &round, &end, &visit};
    check(blocks > 1 ? cudaLaunchCooperativeKernel(kernel, blocks, kBlockThreads, arguments, 0, cudaStreamPerThread)
                     : cudaLaunchKernel(kernel, 1, kBlockThreads, arguments, 0, cudaStreamPerThread));
  }

  template <class T, class F, class Finish>
  void reduceThen(int n, const F& f, const Finish& finish) const {
    static_assert(sizeof(T) <= kMaxReduceBytes);
    const int blocks = std::clamp(blocksFor(n), 1, kMaxReduceBlocks);
    throwIfStopped();
    reduceKernel<T><<<blocks, kBlockThreads, 0, cudaStreamPerThread>>>(n, f, finish, scratch_.data());
    check(cudaGetLastError());
  }

  template <class T, class F>
  T reduce(int n, const F& f) {
    T* whole = reinterpret_cast<T*>(scratch_.data()->whole);
    reduceThen<T>(n, f, StoreIn<T>{whole});
    return kernels::fetch(*this, whole);
  }

  template <class T>
  void exclusiveScan(T* values, int n);
  void sortByKey(kernels::Buffer<Executor, kernels::Word>& keys, kernels::Buffer<Executor, int>& values, int bits);

  static Recording record(const std::function<void()>& launches) { return Recording(launches); }

 private:
  static int blocksFor(int n) { return (n + kBlockThreads - 1) / kBlockThreads; }

  void throwIfStopped() const {
    if (stop_.isRequested != nullptr && stop_.isRequested(stop_.context) != 0) throw Cancelled();
  }

  Stop stop_;
  std::shared_ptr<Device> device_;
  kernels::Buffer<Executor, ReduceScratch> scratch_;
};

}  // namespace meander::gpu
