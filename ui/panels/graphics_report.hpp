#pragma once

#include <QString>

#include "core/compute/backend.hpp"

namespace meander {

/// For bug reports: "Name: value" lines on Qt, OpenGL, and whether `backend` can write OpenGL's buffers. It tries that
/// in a context of its own.
QString graphicsReport(Backend& backend);

}  // namespace meander
