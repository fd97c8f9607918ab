#pragma once

#include <fmt/format.h>

#include <charconv>
#include <string>

namespace meander {

/// To that many significant digits, so that a default which a note quotes can be typed in again exactly.
inline double roundToDigits(double value, int digits) {
  const std::string text = fmt::format("{:.{}g}", value, digits);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

}  // namespace meander
