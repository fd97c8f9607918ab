#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "cuda/src/status.cuh"

namespace meander::gpu {

/// Small pieces of pinned memory, through which single values come back. A copy to ordinary memory would hold up the
/// process's other threads until the stream has drained. Safe on any thread.
class Mailboxes {
 public:
  static constexpr std::size_t kBytes = 256;

  struct GiveBack {
    Mailboxes* owner;

    void operator()(void* box) const {
      const std::scoped_lock lock(owner->mutex_);
      owner->free_.push_back(box);
    }
  };
  using Box = std::unique_ptr<void, GiveBack>;

  Box take() {
    constexpr std::size_t kAtOnce = 32;
    const std::scoped_lock lock(mutex_);
    if (free_.empty()) {
      void* memory = nullptr;
      check(cudaMallocHost(&memory, kAtOnce * kBytes));
      pinned_.emplace_back(memory, cudaFreeHost);
      free_.reserve(kAtOnce * pinned_.size());
      for (std::size_t k = 0; k < kAtOnce; ++k) free_.push_back(static_cast<char*>(memory) + k * kBytes);
    }
    Box box(free_.back(), {this});
    free_.pop_back();
    return box;
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<void, decltype(&cudaFreeHost)>> pinned_;
  std::vector<void*> free_;
};

}  // namespace meander::gpu
