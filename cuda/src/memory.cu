#include "cuda/src/device.cuh"

using namespace meander::gpu;

// Not from the pool: its memory is reused in the order of our own streams, and the borrower works on others.
meander_cuda_status meander_cuda_memory_create(int32_t index, uint64_t bytes, const void* contents, void** memory) {
  return guarded([&] {
    require(memory != nullptr && bytes > 0, "the place for the memory is NULL, or its size is 0");
    requireDevice(index);
    check(cudaSetDevice(index));
    void* made = nullptr;
    check(cudaMalloc(&made, bytes));
    std::unique_ptr<void, decltype(&cudaFree)> owned(made, cudaFree);
    if (contents != nullptr) check(cudaMemcpyAsync(made, contents, bytes, cudaMemcpyHostToDevice, cudaStreamPerThread));
    check(cudaStreamSynchronize(cudaStreamPerThread));
    *memory = owned.release();
  });
}

void meander_cuda_memory_destroy(void* memory) {
  if (memory == nullptr) return;
  cudaFree(memory);
  cudaGetLastError();
}
