#pragma once

#include "core/model/pore_values.hpp"

/// What pores take in a back end's memory. The figures are measured, and a tenth is added to an image's, since a GPU's
/// memory pool leaves gaps. `./run bench memory` compares them with the truth.
namespace meander {

/// One case of an image, at the height of its solve. `runs` are the stretches of open voxels along x. They tell how
/// ragged the pores are, and so how many rows the coarse levels have.
inline double bytesOfImageCase(double openVoxels, double runs, bool hasContrast, const Grid& grid) {
  const bool isFlat = grid.counts.x == 1 || grid.counts.y == 1 || grid.counts.z == 1;
  return openVoxels * ((isFlat ? 41.5 : 32) + (hasContrast ? 6 : 0)) + 32 * runs;
}

/// The electrode's solve takes this much more than a case.
inline constexpr double kElectrodeMemoryFactor = 1.2;

/// All of an image's analysis. Further cases take only what is left.
inline double bytesOfImage(double openVoxels, double runs, bool hasLabels, bool hasContrast, const Grid& grid) {
  const auto voxels = static_cast<double>(grid.voxelCount());
  const double perOpenVoxel = openVoxels < voxels ? (hasContrast ? 5.25 : 4.25) : 0.25;
  return voxels * (hasLabels ? 1.25 : 0.25) + openVoxels * perOpenVoxel + 4 * runs +
         bytesOfImageCase(openVoxels, runs, hasContrast, grid);
}

/// A grid among spheres, with six solved cases and one exported field. `openShare` of its voxels are open, wholly or in
/// part.
inline double bytesOfSphereGrid(double voxels, double openShare) { return voxels * (24 + 186 * openShare); }

}  // namespace meander
