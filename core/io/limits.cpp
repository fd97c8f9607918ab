#include "core/io/limits.hpp"

#include <unistd.h>

#include <algorithm>

namespace meander::io {

std::uint64_t maxFrameBytes() {
  static const auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2;
  return bytes;
}

std::uint64_t maxImageBytes(std::uint64_t fileBytes) {
  return std::min(maxFrameBytes(), std::max(kFileExpansion.bytes, kFileExpansion.ratio * fileBytes));
}

}  // namespace meander::io
