#include <algorithm>
#include <array>

#include "core/model/errors.hpp"
#include "cuda/src/snapshot.cuh"

#ifdef MEANDER_WITH_GL
#include <cuda_gl_interop.h>
#endif

using namespace meander;
using namespace meander::gpu;

struct meander_cuda_gl_buffer {
  std::shared_ptr<Device> device;
  cudaGraphicsResource_t resource = nullptr;

  ~meander_cuda_gl_buffer() {
    if (resource != nullptr) cudaGraphicsUnregisterResource(resource);
  }
};

namespace {

cudaGraphicsResource_t registerBuffer([[maybe_unused]] const Device& device, [[maybe_unused]] unsigned glName) {
#ifdef MEANDER_WITH_GL
  std::array<int, 16> drawing{};
  unsigned count = 0;
  if (cudaGLGetDevices(&count, drawing.data(), drawing.size(), cudaGLDeviceListAll) != cudaSuccess) count = 0;
  cudaGetLastError();
  if (std::count(drawing.begin(), drawing.begin() + count, device.index()) == 0) {
    throw DeviceError("OpenGL does not draw on the " + device.name());
  }
  cudaGraphicsResource_t resource = nullptr;
  check(cudaGraphicsGLRegisterBuffer(&resource, glName, cudaGraphicsRegisterFlagsNone));
  return resource;
#else
  throw DeviceError("this build has no OpenGL interop");
#endif
}

/// The buffer is mapped only for the copy; unmapping orders that before later OpenGL calls.
void copyToBuffer(meander_cuda_gl_buffer& buffer, const float* values, std::size_t count, cudaMemcpyKind kind) {
  check(cudaGraphicsMapResources(1, &buffer.resource, cudaStreamPerThread));
  void* mapped = nullptr;
  std::size_t room = 0;
  cudaError_t result = cudaGraphicsResourceGetMappedPointer(&mapped, &room, buffer.resource);
  const bool fits = count <= room / sizeof(float);
  if (result == cudaSuccess && fits)
    result = cudaMemcpyAsync(mapped, values, count * sizeof(float), kind, cudaStreamPerThread);
  check(cudaGraphicsUnmapResources(1, &buffer.resource, cudaStreamPerThread));
  check(result);
  require(fits, "the OpenGL buffer is too small for the field");
}

}  // namespace

meander_cuda_status meander_cuda_gl_buffer_create(meander_cuda_device* device, uint32_t gl_name,
                                                  meander_cuda_gl_buffer** buffer) {
  return guarded([&] {
    require(buffer != nullptr, "the place for the buffer is NULL");
    auto made = std::make_unique<meander_cuda_gl_buffer>(enter(device).device);
    made->resource = registerBuffer(*made->device, gl_name);
    *buffer = made.release();
  });
}

meander_cuda_status meander_cuda_gl_buffer_fill(meander_cuda_gl_buffer* buffer, const meander_cuda_snapshot* snapshot) {
  return guarded([&] {
    require(snapshot != nullptr, "the snapshot is NULL");
    copyToBuffer(enter(buffer), snapshot->values.data(), snapshot->values.size(), cudaMemcpyDeviceToDevice);
  });
}

meander_cuda_status meander_cuda_gl_buffer_write(meander_cuda_gl_buffer* buffer, const float* values, int64_t count) {
  return guarded([&] {
    require(count == 0 || (values != nullptr && count > 0), "the array is NULL, or its length is negative");
    copyToBuffer(enter(buffer), values, count, cudaMemcpyHostToDevice);
  });
}

void meander_cuda_gl_buffer_destroy(meander_cuda_gl_buffer* buffer) { destroy(buffer); }
