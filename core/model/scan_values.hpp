#pragma once

#include <string>
#include <string_view>

#include "core/model/settings.hpp"

/// The words that follow the flags of a scan and of the further measures. The parsers throw UsageError, and each
/// `…Text` is the inverse of one.
namespace meander {

/// The masks that are no files, by the cylinder's axis.
inline constexpr std::array<std::string_view, 3> kCylinderMasks{"cylinder-x", "cylinder-y", "cylinder-z"};

/// Empty for any other mask.
std::optional<int> cylinderAxisOf(std::string_view mask);

/// A number, or "otsu".
Threshold thresholdValue(std::string_view text);
std::string thresholdText(const Threshold& threshold);

/// "X0:X1,Y0:Y1,Z0:Z1". Any end may be left out, and so may the range of z.
Triple<CropRange> cropValue(std::string_view text);
std::string cropText(const Triple<CropRange>& crop);

/// "LABEL=value", or several between commas.
std::vector<LabelValue> labelValues(std::string_view text);
std::string labelValueText(const LabelValue& entry);

/// Throws UsageError for a value that no file could make right.
void validate(const ScanSettings& scan);

}  // namespace meander
