#pragma once

#include <fmt/ranges.h>

#include <string>

namespace meander {

/// "a", "a and b", "a, b and c".
template <class Items>
std::string listInWords(const Items& items, std::string_view last) {
  if (items.size() < 2) return fmt::format("{}", fmt::join(items, ""));
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), last, items.back());
}

}  // namespace meander
