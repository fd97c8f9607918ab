#pragma once

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander {

/// For a methods paragraph: sentences, each with a leading space, on the crop and, for a volume, on the mask, the
/// threshold and what conducts. `prepared` is a sample's frame.
std::string describePreparation(const Frame& prepared, const Settings& settings);

}  // namespace meander
