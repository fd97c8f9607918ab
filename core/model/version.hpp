#pragma once

#include <string_view>

namespace meander {

std::string_view version();

}  // namespace meander
