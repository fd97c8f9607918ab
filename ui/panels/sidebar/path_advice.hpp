#pragma once

#include "ui/document/document.hpp"

namespace meander {

/// Where no case has a path: why, and the changes that would make one.
std::optional<Notice> adviceWithoutPath(const Document& document);

}  // namespace meander
