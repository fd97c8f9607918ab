#pragma once

#include <string>
#include <string_view>

namespace meander {

/// Sixteen hexadecimal digits that tell texts apart, alike in every build and on every machine (FNV-1a).
std::string digestOf(std::string_view text);

}  // namespace meander
