#pragma once

#include <string>

#include "core/model/frame.hpp"

namespace meander::test {

/// The first promise of `Frame` that this one breaks, or empty.
std::string brokenRule(const Frame& frame);

}  // namespace meander::test
