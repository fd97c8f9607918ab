#undef NDEBUG
#include <algorithm>
#include <cassert>

#include "tests/faults/gpu_trouble.hpp"

namespace meander::test {
namespace {

__global__ void expect(bool meantToHold) { assert(meantToHold); }

}  // namespace

MemoryHog::MemoryHog(std::size_t spare) {
  constexpr std::size_t kLargestBlock = std::size_t{1} << 32;
  std::size_t free = 0;
  std::size_t total = 0;
  void* block = nullptr;
  while (cudaMemGetInfo(&free, &total) == cudaSuccess && free > spare &&
         cudaMalloc(&block, std::min(free - spare, kLargestBlock)) == cudaSuccess) {
    blocks_.push_back(block);
  }
}

MemoryHog::~MemoryHog() {
  for (void* block : blocks_) cudaFree(block);
}

void failAnAssertionOnTheGpu() {
  expect<<<1, 1>>>(false);
  cudaDeviceSynchronize();
}

}  // namespace meander::test
