#pragma once

#include <cuda_runtime.h>

#include <memory>
#include <mutex>
#include <vector>

namespace meander::gpu {

/// Large copies between ordinary host memory and the device. CUDA passes those through pinned memory on one thread,
/// whose memcpy is far slower than the bus; this does it on several. Safe on any thread.
class Staging {
 public:
  static constexpr std::size_t kLeastBytes = 6 << 20;

  /// Waits for the thread's stream, and returns when the copy is done.
  void copy(int device, void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction);

 private:
  struct Lane {
    std::unique_ptr<void, decltype(&cudaFreeHost)> pinned{nullptr, cudaFreeHost};
    std::unique_ptr<CUstream_st, decltype(&cudaStreamDestroy)> stream{nullptr, cudaStreamDestroy};

    Lane();
    void pass(char* to, const char* from, std::size_t bytes, cudaMemcpyKind direction) const;
  };

  std::mutex mutex_;
  std::vector<Lane> lanes_;  ///< Made on first need: pinning is slow.
};

}  // namespace meander::gpu
