#include <cstdio>
#include <string>

#include "core/model/errors.hpp"
#include "cuda/src/status.cuh"

namespace meander::gpu {
namespace {

thread_local char lastError[512] = "";

meander_cuda_status fail(meander_cuda_status status, const char* message) {
  std::snprintf(lastError, sizeof lastError, "%s", message);
  return status;
}

}  // namespace

void check(cudaError_t result) {
  if (result == cudaSuccess) return;
  cudaGetLastError();  // Or the next launch would report it again.
  if (result == cudaErrorMemoryAllocation) throw MemoryError("the GPU's memory has run out");
  throw DeviceError(std::string("CUDA failed: ") + cudaGetErrorString(result));
}

meander_cuda_status statusOfCurrentException() noexcept {
  try {
    throw;
  } catch (const Cancelled& stop) {
    // The kernels before the stop must end now, since the object's next call may come on another thread's stream.
    const cudaError_t result = cudaStreamSynchronize(cudaStreamPerThread);
    if (result == cudaSuccess) return fail(MEANDER_CUDA_CANCELLED, stop.what());
    cudaGetLastError();
    std::snprintf(lastError, sizeof lastError, "CUDA failed: %s", cudaGetErrorString(result));
    return MEANDER_CUDA_DEVICE;
  } catch (const std::invalid_argument& error) {
    return fail(MEANDER_CUDA_BAD_ARGUMENT, error.what());
  } catch (const InputError& error) {
    return fail(MEANDER_CUDA_BAD_INPUT, error.what());
  } catch (const MemoryError& error) {
    return fail(MEANDER_CUDA_MEMORY, error.what());
  } catch (const LimitError& error) {
    return fail(MEANDER_CUDA_LIMIT, error.what());
  } catch (const std::bad_alloc&) {
    return fail(MEANDER_CUDA_LIMIT, "the host's memory has run out");
  } catch (const std::exception& error) {
    return fail(MEANDER_CUDA_DEVICE, error.what());
  } catch (...) {
    return fail(MEANDER_CUDA_DEVICE, "an unknown failure");
  }
}

}  // namespace meander::gpu

int32_t meander_cuda_abi_version(void) { return MEANDER_CUDA_ABI_VERSION; }

const char* meander_cuda_last_error(void) { return meander::gpu::lastError; }
