#pragma once

#include <span>

#include "core/model/cell.hpp"

namespace meander {

/// Moves the flagged faces that are not periodic out to half a layer beyond the outermost atoms, which conduct whole.
/// A layer is the widest empty stretch of height just under the face. In a warm crystal that is less than the layers'
/// spacing by what the outermost atom sticks out on either side, and in a glass it is nearly 0.
Cell widenedByHalfALayer(Cell cell, const FaceFlags& faces, std::span<const Vec3> positions);

}  // namespace meander
