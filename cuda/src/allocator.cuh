#pragma once

#include <cuda_runtime.h>

#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace meander::gpu {

/// One GPU's memory, taken and freed in the order of the calling thread's stream. Safe on any thread.
///
/// The driver serves all threads in turn, and that bounds a run of small frames. So small blocks are kept and used
/// again without it: at once by the thread that freed them, and by any thread once that one's stream has drained.
class Allocator {
 public:
  struct GiveBack {
    Allocator* owner;
    std::size_t bytes;

    void operator()(void* memory) const { owner->release(memory, bytes); }
  };
  /// Must not outlive its allocator.
  using Memory = std::unique_ptr<void, GiveBack>;

  explicit Allocator(int device);
  ~Allocator();
  Allocator(const Allocator&) = delete;
  Allocator& operator=(const Allocator&) = delete;

  Memory allocate(std::size_t bytes);
  /// Counts what is held unused.
  std::size_t freeBytes();

  /// Every entry point ends with one of these two, for the blocks that its thread has freed. The first needs the
  /// thread's stream to have drained, and offers them to all; the second returns them to the driver.
  static void shareFreed();
  static void dropFreed();

 private:
  void release(void* memory, std::size_t bytes);
  void* takeKept(std::size_t bytes);
  void keep(void* memory, std::size_t bytes);
  void dropKept();
  cudaError_t takeFromDriver(void** memory, std::size_t bytes) const;
  void returnToDriver(void* memory) const;

  std::size_t largestKept_;
  cudaMemPool_t pool_ = nullptr;  ///< Null where the GPU has no pools, as many virtual ones do not.
  std::mutex mutex_;
  std::map<std::size_t, std::vector<void*>> kept_;  ///< By size, which is a power of two. No stream uses them.
  std::size_t keptBytes_ = 0;
};

}  // namespace meander::gpu
