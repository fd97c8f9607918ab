#pragma once

#include "ui/render/gl/drawing.hpp"

namespace meander::render {

/// One copy of a brick that lies in the picture.
struct PlacedBrick {
  const Brick* brick;
  Vec3 offset;
  Box bounds;  ///< Of all that it draws, in place.
  double nearestDepth;
  std::int32_t atomCount;  ///< Its first atoms: the rest are buried.
  std::int64_t bondCount;  ///< Its first bonds: the rest lie wholly inside their atoms.
  double atomPixels;       ///< The greatest side of an atom's square; likewise the next.
  double bondPixels;
};

/// Nearest first, and without those that the slice or the picture's edges cut away.
std::vector<PlacedBrick> placeBricks(const Drawing& drawing, const QSize& viewport);

}  // namespace meander::render
