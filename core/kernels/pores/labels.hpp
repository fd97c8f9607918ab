#pragma once

#include "core/kernels/pores/grid_shape.hpp"
#include "core/model/volume.hpp"

namespace meander::kernels {

/// As many as a byte holds.
inline constexpr int kLabelCodes = 256;

/// The part of an image that is no part of the sample. Like a closed face of the cell it stops the flow, but is no
/// wall.
struct Mask {
  const std::uint8_t* labelOf = nullptr;  ///< May be null where nothing is masked.

  /// False for -1.
  MEANDER_KERNEL bool excludes(VoxelIndex voxel) const {
    return labelOf != nullptr && voxel >= 0 && labelOf[voxel] == Volume::kOutside;
  }
};

}  // namespace meander::kernels
