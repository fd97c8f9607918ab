#pragma once

#include <string>

namespace meander {

/// For bug reports: a "Name: value" line each for the build, the system, the NVIDIA driver, the GPU and the back end
/// that `auto` takes. It starts the GPU to find out.
std::string systemReport();

}  // namespace meander
