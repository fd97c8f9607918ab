#pragma once

#include "core/analysis/scans/scan.hpp"

namespace meander {

/// As short as the image's precision allows: 0.1 of single precision is "0.1".
std::string labelText(const Image& image, double value);

/// The labels that each get rows of their own: all of them, where the settings choose none and several are not 0. Else
/// none.
std::vector<double> separateLabels(const Scan& scan, const Settings& settings);

/// For work that needs one choice of what conducts. Throws ChoiceNeeded where there are separate labels.
void requireLabelChoice(const Scan& scan, const Settings& settings);

/// Throws ChoiceNeeded for an image of many values, greyscale or of numbered grains, that the settings do not sort out.
void requireSegmentation(const Scan& scan, const Settings& settings);

}  // namespace meander
