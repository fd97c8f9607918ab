#include "core/io/limits.hpp"

#include <unistd.h>

namespace meander::io {

std::uint64_t maxFrameBytes() {
  static const auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2;
  return bytes;
}

}  // namespace meander::io
