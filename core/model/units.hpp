#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace meander {

/// One Å in that unit; empty for a word that is no unit of length.
std::optional<double> angstromInUnit(std::string_view unit);

/// The unit's usual symbol, from any way of typing it. Throws UsageError for an unknown one.
std::string lengthUnitNamed(std::string_view word);

}  // namespace meander
