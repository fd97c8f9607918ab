#include "core/io/limits.hpp"

#include <algorithm>

#include "core/model/memory.hpp"

namespace meander::io {

std::uint64_t maxFrameBytes() {
  static const std::uint64_t bytes = hostMemory().total / 2;
  return bytes;
}

std::uint64_t maxImageBytes(std::uint64_t fileBytes) {
  return std::min(maxFrameBytes(), std::max(kFileExpansion.bytes, kFileExpansion.ratio * fileBytes));
}

}  // namespace meander::io
