#pragma once

#include <cstddef>
#include <vector>

/// What a program that shares its process with Meander might do to the GPU.
namespace meander::test {

/// Holds all but about `spare` bytes of the card's memory, in plain allocations.
class MemoryHog {
 public:
  explicit MemoryHog(std::size_t spare);
  ~MemoryHog();
  MemoryHog(const MemoryHog&) = delete;
  MemoryHog& operator=(const MemoryHog&) = delete;

 private:
  std::vector<void*> blocks_;
};

/// Runs a kernel whose assertion fails. Every later CUDA call of this process then fails; others are not affected.
void failAnAssertionOnTheGpu();

}  // namespace meander::test
