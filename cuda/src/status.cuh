#pragma once

#include <cuda_runtime.h>

#include "core/kernels/base/arguments.hpp"
#include "cuda/layout.hpp"
#include "cuda/src/allocator.cuh"

/// Between CUDA's error codes, exceptions, and the C header's status codes.
namespace meander::gpu {

/// Throws MemoryError when memory has run out, and DeviceError for any other failure.
void check(cudaError_t result);

using kernels::require;

/// Inside a catch block: stores the message for this thread.
meander_cuda_status statusOfCurrentException() noexcept;

/// The body of an entry point.
template <class Body>
meander_cuda_status guarded(Body body) noexcept {
  try {
    body();
    check(cudaStreamSynchronize(cudaStreamPerThread));
    Allocator::shareFreed();
    return MEANDER_CUDA_OK;
  } catch (...) {
    Allocator::dropFreed();
    return statusOfCurrentException();
  }
}

}  // namespace meander::gpu
