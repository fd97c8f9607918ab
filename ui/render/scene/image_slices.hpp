#pragma once

#include <QImage>

#include <array>

#include "core/model/pore_values.hpp"

namespace meander::render {

/// Three orthogonal planes through an image whose voxels fill the geometry's cell. Voxels are numbered x fastest.
struct ImageSlices {
  Triple<int> size{1, 1, 1};
  Triple<int> layers{};  ///< The layer of voxels that the plane across each axis shows.
  /// A pixel for each voxel of that layer, in Format_RGBA8888; null for a plane that is hidden. Across axis k, the
  /// columns run along axis k + 1 and the rows along axis k + 2. A pixel is opaque or wholly clear.
  std::array<QImage, 3> pictures;

  bool shows(int axis) const { return !pictures[axis].isNull(); }
  /// Where that plane lies, in fractions of the cell.
  double fraction(int axis) const { return (layers[axis] + 0.5) / size[axis]; }
};

}  // namespace meander::render
