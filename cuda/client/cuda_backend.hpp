#pragma once

#include <memory>

#include "core/compute/backend.hpp"

namespace meander {

/// The visible GPUs; 0 where there is no driver.
int cudaDeviceCount();

/// Throws DeviceError, with the reason, where that GPU cannot be used.
std::shared_ptr<Backend> makeCudaBackend(int device = 0, std::shared_ptr<Backend> reserve = nullptr);

}  // namespace meander
