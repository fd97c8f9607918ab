#pragma once

#include "core/model/network_values.hpp"

/// The plain values that go into and come out of a back end's pore space. Per-voxel arrays run along x fastest, then y.
namespace meander {

inline constexpr std::int64_t kMaxVoxels = 4'000'000'000;
/// Also the most voxels of a grid among spheres.
inline constexpr std::int64_t kMaxOpenVoxels = 2'000'000'000;

/// The voxel with that index, in a grid of those counts.
inline Triple<int> voxelWithIndex(const Triple<int>& counts, std::int64_t index) {
  const std::int64_t row = index / counts.x;
  return tripleCast<int>(Triple<std::int64_t>{index % counts.x, row % counts.y, row / counts.y});
}

/// A cell cut into equal voxels along its three vectors.
struct Grid {
  Cell cell;
  Triple<int> counts{};

  bool operator==(const Grid&) const = default;

  MEANDER_HD std::int64_t voxelCount() const { return std::int64_t{counts.x} * counts.y * counts.z; }
  MEANDER_HD Vec3 step(int axis) const { return cell.vectors[axis] / counts[axis]; }
  MEANDER_HD std::int64_t indexOf(const Triple<int>& voxel) const {
    return (std::int64_t{voxel.z} * counts.y + voxel.y) * counts.x + voxel.x;
  }
  /// Absolute.
  MEANDER_HD Vec3 centreOf(const Triple<int>& voxel) const {
    return cell.origin + step(0) * (voxel.x + 0.5) + step(1) * (voxel.y + 0.5) + step(2) * (voxel.z + 0.5);
  }
  double voxelVolume() const { return cell.volume() / static_cast<double>(voxelCount()); }
  /// The longest edge of a voxel. An axis with a single voxel is not resolved, and counts only if all three are so.
  double voxelSize() const {
    double longest = 0;
    for (int k = 0; k < 3; ++k) {
      if (counts[k] > 1 || voxelCount() == 1) longest = std::fmax(longest, norm(step(k)));
    }
    return longest;
  }
};

/// The solid: spheres, or else the closed voxels of an image. Views of host memory, needed only during the call.
struct SolidInput {
  Grid grid;
  std::span<const Vec3> positions;
  std::span<const double> radii;
  std::span<const std::uint8_t> open;      ///< Empty for spheres.
  std::span<const std::uint8_t> labelOf;   ///< As in a Volume, or empty.
  double conductivity = 1;                 ///< Of an image's open voxels; the greatest, where they differ.
  std::span<const double> conductivities;  ///< Where they differ: per label, over the greatest. Needs `labelOf`.
};

struct PoreSummary {
  std::int64_t voxels = 0;  ///< Those that are open, wholly or in part.
  double openVolume = 0;    ///< In voxels.
  std::int64_t clusters = 0;
  std::int32_t dimensionality = 0;
  std::int32_t wrapMask = 0;  ///< Bit k: some cluster wraps along axis k.
};

/// Of the connected pores.
struct PoreExtent {
  double surfaceArea = 0;
  double occupiablePorosity = 0;  ///< The share of the cell that some part of the probe can cover.
};

/// Over the open voxels, and over the connected ones.
struct MeanConductivity {
  double ofOpen = 1;
  double ofConnected = 1;
};

struct ElectrodeResult {
  double tau = kNoValue;  ///< NaN where no wall can be reached from the lower face.
  SolverState state;
};

/// Where two labels touch.
struct Interface {
  std::int32_t lower = 0;  ///< Values of `labelOf`.
  std::int32_t higher = 0;
  double area = 0;
};

}  // namespace meander
