#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace meander {

/// Such as "1 atom" or "2 atoms".
inline std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace meander
