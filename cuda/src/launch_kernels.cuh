#pragma once

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "core/kernels/base/queue.hpp"
#include "core/kernels/base/teams.hpp"

/// The CUDA kernels behind the executor's loops. Each calls a function from core/kernels.
namespace meander::gpu {

inline constexpr int kBlockThreads = 256;
/// A reduction's grid depends on its size alone, so sums repeat from run to run and from card to card.
inline constexpr int kMaxReduceBlocks = 4096;
inline constexpr std::size_t kMaxReduceBytes = 128;

struct ReduceScratch {
  alignas(16) unsigned char parts[kMaxReduceBlocks * kMaxReduceBytes];
  unsigned blocksDone;  ///< 0 between launches.
};

/// How many blocks a processor must have room for. Kernels are bound by latency, so their rare cases may spill: 3
/// leaves a thread 80 registers, and 6 leaves it 40. Compute capability 7.5 runs no more than 4.
inline constexpr int kUsualBlocks = 3;
#if __CUDA_ARCH__ == 750
inline constexpr int kLightBlocks = 4;
#else
inline constexpr int kLightBlocks = 6;
#endif

template <bool IsLight, class F>
__global__ void __launch_bounds__(kBlockThreads, IsLight ? kLightBlocks : kUsualBlocks)
    forEachKernel(int n, const __grid_constant__ F f) {
  const int i = blockIdx.x * kBlockThreads + threadIdx.x;
  if (i < n) f(i);
}

template <int Lanes, class F>
__global__ void __launch_bounds__(kBlockThreads) forEachQueuedKernel(const int* count, const __grid_constant__ F f) {
  const int n = *count;
  for (int i = (blockIdx.x * kBlockThreads + threadIdx.x) / Lanes; i < n; i += gridDim.x * (kBlockThreads / Lanes))
    f(kernels::Team{i, static_cast<int>(threadIdx.x % Lanes), Lanes});
}

/// Until all blocks have come for the `times`-th time. The barrier of cooperative groups polls with acquiring loads,
/// each of which empties the cache of the blocks that are still at work beside it.
__device__ inline void meetOtherBlocks(unsigned* arrivals, unsigned times) {
  __syncthreads();
  if (gridDim.x == 1) return;
  if (threadIdx.x == 0) {
    __threadfence();
    atomicAdd(arrivals, 1);
    while (static_cast<int>(kernels::atomic::load(arrivals) - times * gridDim.x) < 0) continue;
    __threadfence();
  }
  __syncthreads();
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
    meetOtherBlocks(reinterpret_cast<unsigned*>(queues.counts + kernels::RoundQueues::kCounts), round + 1);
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
template <bool IsLight, class T, class F, class Finish>
__global__ void __launch_bounds__(kBlockThreads, IsLight ? kLightBlocks : 2)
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

}  // namespace meander::gpu
