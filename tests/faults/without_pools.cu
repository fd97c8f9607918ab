// Wraps the CUDA runtime so that a real card behaves like one without memory pools.
#include <atomic>
#include <cstdio>

namespace {

/// Tells at exit that these wrappers were in use, and whether all memory came back.
struct BlockCount {
  std::atomic<long> taken = 0;
  std::atomic<long> freed = 0;

  ~BlockCount() {
    if (taken > 0) std::fprintf(stderr, "without pools: %ld blocks were not freed\n", taken - freed);
  }
} blocks;

/// A refused call also leaves an error for cudaGetLastError, which only a call that really fails can set.
cudaError_t refuse() {
  cudaSetDevice(-1);
  return cudaErrorNotSupported;
}

}  // namespace

extern "C" {

cudaError_t __real_cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device);
cudaError_t __real_cudaMalloc(void** memory, size_t bytes);
cudaError_t __real_cudaFree(void* memory);

cudaError_t __wrap_cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const cudaError_t result = __real_cudaDeviceGetAttribute(value, attribute, device);
  if (attribute == cudaDevAttrMemoryPoolsSupported) *value = 0;
  return result;
}

cudaError_t __wrap_cudaMalloc(void** memory, size_t bytes) {
  const cudaError_t result = __real_cudaMalloc(memory, bytes);
  if (result == cudaSuccess && *memory != nullptr) ++blocks.taken;
  return result;
}

cudaError_t __wrap_cudaFree(void* memory) {
  const cudaError_t result = __real_cudaFree(memory);
  if (result == cudaSuccess && memory != nullptr) ++blocks.freed;
  return result;
}

cudaError_t __wrap_cudaFreeAsync(void*, cudaStream_t) { return refuse(); }
cudaError_t __wrap_cudaMallocFromPoolAsync(void**, size_t, cudaMemPool_t, cudaStream_t) { return refuse(); }
cudaError_t __wrap_cudaMemPoolCreate(cudaMemPool_t*, const cudaMemPoolProps*) { return refuse(); }
cudaError_t __wrap_cudaMemPoolGetAttribute(cudaMemPool_t, cudaMemPoolAttr, void*) { return refuse(); }

}  // extern "C"
