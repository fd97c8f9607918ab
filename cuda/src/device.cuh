#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cuda/src/allocator.cuh"
#include "cuda/src/mailboxes.cuh"
#include "cuda/src/staging.cuh"
#include "cuda/src/status.cuh"

namespace meander::gpu {

/// Throws DeviceError, with the reason, unless there is such a GPU.
void requireDevice(int index);

/// One GPU and its memory. All work goes to the calling thread's own stream.
class Device {
 public:
  explicit Device(int index);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  int index() const { return index_; }
  const std::string& name() const { return name_; }

  void makeCurrent() const { check(cudaSetDevice(index_)); }
  Allocator& allocator() { return *allocator_; }
  /// Of that kernel, which may wait for each other; 1 where the card has no cooperative launches.
  int mostCooperatingBlocks(const void* kernel, int threads) const;

  /// In the order of the thread's stream. On return the host's memory is read, or written. `copyOut` may also write
  /// to memory on the device.
  void copyIn(void* to, const void* from, std::size_t bytes);
  void copyOut(void* to, const void* from, std::size_t bytes);
  Mailboxes& mailboxes() { return mailboxes_; }

 private:
  int index_;
  std::string name_;
  int cooperatingProcessors_ = 0;
  std::optional<Allocator> allocator_;  ///< Made once the card is known to work.
  Staging staging_;
  Mailboxes mailboxes_;
};

/// Checks a handle, and makes its device the calling thread's.
template <class Handle>
Handle& enter(Handle* handle) {
  require(handle != nullptr, "a handle is NULL");
  handle->device->makeCurrent();
  return *handle;
}

template <class Handle>
void destroy(Handle* handle) noexcept {
  if (handle == nullptr) return;
  const std::shared_ptr<Device> device = handle->device;
  cudaSetDevice(device->index());
  delete handle;
  cudaStreamSynchronize(cudaStreamPerThread);
  Allocator::shareFreed();
  cudaGetLastError();
}

}  // namespace meander::gpu

struct meander_cuda_device {
  std::shared_ptr<meander::gpu::Device> device;
};
