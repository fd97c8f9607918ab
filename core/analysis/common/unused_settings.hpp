#pragma once

#include <vector>

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander {

/// Tells of settings that were given, but have no effect on this frame's rows.
std::vector<Notice> unusedSettings(const Settings& settings, const Frame& frame);

}  // namespace meander
