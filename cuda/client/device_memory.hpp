#pragma once

#include <memory>

namespace meander {

/// Memory on a GPU that other CUDA libraries in the process may use, and that an operation's result may be placed in.
/// `contents`, if given, are copied into it from the host. Throws DeviceError.
std::shared_ptr<void> allocateOnGpu(int device, std::size_t bytes, const void* contents = nullptr);

}  // namespace meander
