#pragma once

#include "ui/document/finished_check.hpp"

namespace meander {

/// A project's `checks`.
std::string checksToJson(std::span<const FinishedCheck> checks);

/// Leaves out a check that is damaged or that this version does not understand: it can be run again.
std::vector<FinishedCheck> checksFromJson(const std::string& text);

}  // namespace meander
