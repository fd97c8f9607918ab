#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>

#include "cuda/src/allocator.cuh"
#include "cuda/src/status.cuh"

namespace meander::gpu {
namespace {

constexpr std::size_t kSmallestBlock = 512;
constexpr std::size_t kLargestKeptBlock = 4 << 20;
constexpr std::size_t kMostKeptBytes = 256 << 20;

struct FreedBlock {
  Allocator* owner;
  void* memory;
  std::size_t bytes;
};

/// Kernels in this thread's stream may still use them. It has no destructor, since a program may destroy its handles
/// at exit, after the main thread's own variables.
thread_local struct {
  std::array<FreedBlock, 256> blocks;
  std::size_t count;

  std::span<FreedBlock> all() { return {blocks.data(), count}; }
} freed;

}  // namespace

// A kept block is larger than was asked for, and would hide an overrun from compute-sanitizer.
Allocator::Allocator(int device)
    : largestKept_(std::getenv("MEANDER_EXACT_GPU_BLOCKS") != nullptr ? 0 : kLargestKeptBlock) {
  int hasPools = 0;
  check(cudaDeviceGetAttribute(&hasPools, cudaDevAttrMemoryPoolsSupported, device));
  if (hasPools == 0) return;
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, device));
  cudaMemPoolProps pool{};
  pool.allocType = cudaMemAllocationTypePinned;
  pool.location = {cudaMemLocationTypeDevice, device};
  check(cudaMemPoolCreate(&pool_, &pool));
  // Keep freed memory for the next frame, but leave a quarter of the card to drawing and to other programs.
  std::uint64_t threshold = properties.totalGlobalMem / 4 * 3;
  check(cudaMemPoolSetAttribute(pool_, cudaMemPoolAttrReleaseThreshold, &threshold));
}

Allocator::~Allocator() {
  dropKept();
  if (pool_ == nullptr) return;
  // The pool's memory goes back only once its last block has.
  cudaStreamSynchronize(cudaStreamPerThread);
  cudaMemPoolDestroy(pool_);
  cudaGetLastError();
}

Allocator::Memory Allocator::allocate(std::size_t bytes) {
  void* memory = nullptr;
  if (bytes <= largestKept_) {
    bytes = std::bit_ceil(std::max(bytes, kSmallestBlock));
    memory = takeKept(bytes);
  }
  if (memory == nullptr && takeFromDriver(&memory, bytes) != cudaSuccess) {
    cudaGetLastError();
    dropFreed();
    dropKept();
    check(takeFromDriver(&memory, bytes));
  }
  return Memory(memory, {this, bytes});
}

std::size_t Allocator::freeBytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  std::uint64_t reserved = 0;
  std::uint64_t used = 0;
  check(cudaMemGetInfo(&free, &total));
  if (pool_ != nullptr) {
    check(cudaMemPoolGetAttribute(pool_, cudaMemPoolAttrReservedMemCurrent, &reserved));
    check(cudaMemPoolGetAttribute(pool_, cudaMemPoolAttrUsedMemCurrent, &used));
  }
  const std::scoped_lock lock(mutex_);
  return free + reserved - used + keptBytes_;
}

void Allocator::shareFreed() {
  for (const FreedBlock& block : freed.all()) block.owner->keep(block.memory, block.bytes);
  freed.count = 0;
}

void Allocator::dropFreed() {
  for (const FreedBlock& block : freed.all()) block.owner->returnToDriver(block.memory);
  freed.count = 0;
}

void Allocator::release(void* memory, std::size_t bytes) {
  if (bytes > largestKept_ || freed.count == freed.blocks.size()) return returnToDriver(memory);
  freed.blocks[freed.count++] = {this, memory, bytes};
}

void* Allocator::takeKept(std::size_t bytes) {
  for (FreedBlock& block : freed.all()) {
    if (block.owner == this && block.bytes == bytes) return std::exchange(block, freed.blocks[--freed.count]).memory;
  }
  const std::scoped_lock lock(mutex_);
  std::vector<void*>& blocks = kept_[bytes];
  if (blocks.empty()) return nullptr;
  void* memory = blocks.back();
  blocks.pop_back();
  keptBytes_ -= bytes;
  return memory;
}

void Allocator::keep(void* memory, std::size_t bytes) {
  std::unique_lock lock(mutex_);
  kept_[bytes].push_back(memory);
  keptBytes_ += bytes;
  const bool isFull = keptBytes_ > kMostKeptBytes;
  lock.unlock();
  // All of them, or sizes that an earlier sample needed would keep the room for ever.
  if (isFull) dropKept();
}

void Allocator::dropKept() {
  std::unique_lock lock(mutex_);
  const auto dropped = std::exchange(kept_, {});
  keptBytes_ = 0;
  lock.unlock();
  for (const auto& [bytes, blocks] : dropped) {
    for (void* memory : blocks) returnToDriver(memory);
  }
}

cudaError_t Allocator::takeFromDriver(void** memory, std::size_t bytes) const {
  return pool_ != nullptr ? cudaMallocFromPoolAsync(memory, bytes, pool_, cudaStreamPerThread)
                          : cudaMalloc(memory, bytes);
}

void Allocator::returnToDriver(void* memory) const {
  if (pool_ != nullptr) {
    cudaFreeAsync(memory, cudaStreamPerThread);
  } else {
    cudaStreamSynchronize(cudaStreamPerThread);
    cudaFree(memory);
  }
  cudaGetLastError();
}

}  // namespace meander::gpu
