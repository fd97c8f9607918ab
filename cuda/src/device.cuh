#pragma once

#include <memory>
#include <string>

#include "cuda/src/mailboxes.cuh"
#include "cuda/src/staging.cuh"
#include "cuda/src/status.cuh"

namespace meander::gpu {

/// Throws DeviceError, with the reason, unless there is such a GPU.
void requireDevice(int index);

/// One GPU and a memory pool on it. All work goes to the calling thread's own stream.
class Device {
 public:
  explicit Device(int index);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  int index() const { return index_; }
  const std::string& name() const { return name_; }

  void makeCurrent() const { check(cudaSetDevice(index_)); }
  void* allocate(std::size_t bytes) const;
  /// Once the work in the thread's stream is done with it.
  static void release(void* memory);
  /// Counts what the pool holds unused.
  std::size_t freeBytes() const;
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
  cudaMemPool_t pool_ = nullptr;  ///< Null where the GPU has no pools, as many virtual ones do not.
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
  cudaGetLastError();
}

}  // namespace meander::gpu

struct meander_cuda_device {
  std::shared_ptr<meander::gpu::Device> device;
};
