#pragma once

#include <memory>
#include <string>

#include "core/compute/backend.hpp"

namespace meander {

enum class BackendRequest { Auto, Cpu, Cuda };

struct BackendChoice {
  std::shared_ptr<Backend> backend;
  std::string fallbackReason;  ///< Why `Auto` took the CPU; else empty.
};

/// `rank` spreads the processes of one machine over its GPUs. Throws DeviceError if `Cuda` cannot be had.
/// Under `Auto`, the GPU has the CPU as its reserve.
BackendChoice chooseBackend(BackendRequest request, int rank = 0);

}  // namespace meander
