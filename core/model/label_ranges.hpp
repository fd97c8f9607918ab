#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/settings.hpp"

namespace meander {

/// Values and ranges between commas: "1,3", "128:255". A range includes its ends, and may lack one. Throws UsageError.
std::vector<LabelRange> parseLabelRanges(std::string_view text);

/// The inverse; empty for no labels.
std::string labelRangesText(std::span<const LabelRange> labels);

}  // namespace meander
