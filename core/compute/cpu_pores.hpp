#pragma once

#include "core/compute/pore_backend.hpp"

namespace meander {

/// The CPU back end's `voxelise`.
std::unique_ptr<PoreGrid> voxeliseOnCpu(const SolidInput& input);

}  // namespace meander
