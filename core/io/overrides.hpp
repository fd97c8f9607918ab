#pragma once

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander::io {

/// Throws UsageError for an unknown atom style or element.
void validateOverrides(const ReadSettings& settings);

/// Gives the frame the elements and the length unit that the user chose, and warns of settings that it has no use for.
void applyOverrides(Frame& frame, const ReadSettings& settings);

}  // namespace meander::io
