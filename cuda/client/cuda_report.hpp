#pragma once

#include <string>

namespace meander {

/// "Name: value" lines on this build's CUDA, the driver and the first visible GPU. What is wrong is told, not thrown.
std::string cudaReport();

}  // namespace meander
