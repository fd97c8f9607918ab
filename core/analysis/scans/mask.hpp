#pragma once

#include <string>

#include "core/model/image.hpp"
#include "core/model/progress.hpp"

/// Each gives 1 or 0 for every voxel of a box, and throws InputError where the mask cannot fit.
namespace meander {

/// The voxels whose centres lie in the widest circular cylinder along `axis`. `edges` are those of a voxel.
std::vector<std::uint8_t> cylinderMask(const Triple<int>& counts, const Vec3& edges, int axis);

/// The voxels where the image in that file is not 0. It has the size of the whole image, `counts`, or of the box.
/// Along an axis where it has one voxel, it holds for every slice.
std::vector<std::uint8_t> maskFromFile(const std::string& path, const Triple<int>& counts, const VoxelBox& box,
                                       const Progress& progress);

}  // namespace meander
