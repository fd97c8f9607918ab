#pragma once

#include "core/compute/pore_backend.hpp"
#include "cuda/include/meander_cuda.h"

namespace meander::client {

/// The GPU back end's `voxelise`.
std::unique_ptr<PoreGrid> voxelise(meander_cuda_device* device, const SolidInput& input);

}  // namespace meander::client
