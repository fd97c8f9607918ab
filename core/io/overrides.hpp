#pragma once

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander::io {

/// Throws UsageError for an unknown atom style or element.
void validateOverrides(const ReadSettings& settings);

/// Gives types the elements that the user chose.
void overrideElements(Frame& frame, const ReadSettings& settings);

void overrideLengthUnit(Frame& frame, const ReadSettings& settings);

}  // namespace meander::io
