#include "app/backend_choice.hpp"

#include <algorithm>

#include "core/compute/cpu_backend.hpp"
#include "core/model/errors.hpp"

#ifdef MEANDER_WITH_CUDA
#include "cuda/client/cuda_backend.hpp"
#endif

namespace meander {
namespace {

std::shared_ptr<Backend> openGpu([[maybe_unused]] int rank, [[maybe_unused]] const std::shared_ptr<Backend>& reserve) {
#ifdef MEANDER_WITH_CUDA
  return makeCudaBackend(rank % std::max(1, cudaDeviceCount()), reserve);
#else
  throw DeviceError("this build has no CUDA back end");
#endif
}

}  // namespace

BackendChoice chooseBackend(BackendRequest request, int rank) {
  if (request == BackendRequest::Cpu) return {makeCpuBackend()};
  try {
    return {openGpu(rank, request == BackendRequest::Auto ? makeCpuBackend() : nullptr)};
  } catch (const DeviceError& error) {
    if (request == BackendRequest::Cuda) throw;
    return {makeCpuBackend(), error.what()};
  }
}

}  // namespace meander
