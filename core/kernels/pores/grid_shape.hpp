#pragma once

#include "core/kernels/base/portable.hpp"
#include "core/model/errors.hpp"
#include "core/model/pore_values.hpp"

/// Voxels, their indices and their places.
namespace meander::kernels {

using Voxel = Triple<int>;
/// Below 2³², so that 32 bits can store and divide it; -1 for no voxel. Rows are below 2³¹.
using VoxelIndex = std::int64_t;
static_assert(kMaxVoxels < VoxelIndex{1} << 32 && kMaxOpenVoxels < VoxelIndex{1} << 31);

/// The index arithmetic of a grid.
struct GridShape {
  Triple<int> counts;
  Triple<bool> periodic;

  MEANDER_HD VoxelIndex size() const { return VoxelIndex{counts.x} * counts.y * counts.z; }
  /// Of an offset that stays in the cell, it is the change of index.
  MEANDER_HD VoxelIndex indexOf(const Voxel& at) const {
    return (VoxelIndex{at.z} * counts.y + at.y) * counts.x + at.x;
  }
  MEANDER_HD Voxel voxelAt(VoxelIndex voxel) const {
    const auto index = static_cast<std::uint32_t>(voxel);
    const std::uint32_t line = index / counts.x;
    return tripleCast<int>(Triple<std::uint32_t>{index - line * counts.x, line % counts.y, line / counts.y});
  }

  /// The image of the cell that a voxel lies in.
  MEANDER_HD int imageOf(int coordinate, int axis) const {
    const int n = counts[axis];
    return coordinate < 0 ? (coordinate + 1) / n - 1 : coordinate < n ? 0 : coordinate / n;
  }
  MEANDER_HD Shift imageOf(const Voxel& at) const { return {imageOf(at.x, 0), imageOf(at.y, 1), imageOf(at.z, 2)}; }

  /// Wraps a coordinate into the cell; -1 beyond a face that is not periodic.
  MEANDER_HD int wrap(int coordinate, int axis) const {
    const int image = imageOf(coordinate, axis);
    return image != 0 && !periodic[axis] ? -1 : coordinate - image * counts[axis];
  }
  /// The index of the wrapped voxel, or -1.
  MEANDER_HD VoxelIndex find(const Voxel& at) const {
    const Voxel inside{wrap(at.x, 0), wrap(at.y, 1), wrap(at.z, 2)};
    return inside.x < 0 || inside.y < 0 || inside.z < 0 ? -1 : indexOf(inside);
  }
};

inline GridShape shapeOf(const Grid& grid) { return {grid.counts, grid.cell.periodic}; }

/// For work that takes all voxels in one launch, as that among spheres and that of walkers does.
inline int launchSize(const GridShape& shape) {
  if (shape.size() > kMaxOpenVoxels) throw LimitError("this measure takes grids of at most 2,000 million voxels");
  return static_cast<int>(shape.size());
}

/// f(voxel) for each index of a grid of any size.
template <class Ex, class F>
void forEachVoxel(Ex& ex, const GridShape& shape, const F& f) {
  constexpr VoxelIndex kLargestLaunch = 1 << 30;
  for (VoxelIndex first = 0; first < shape.size(); first += kLargestLaunch)
    ex.forEach(
        static_cast<int>(std::min(kLargestLaunch, shape.size() - first)), MEANDER_LAMBDA(int k) { f(first + k); });
}

MEANDER_HD inline Voxel along(int axis, int steps) {
  return {axis == 0 ? steps : 0, axis == 1 ? steps : 0, axis == 2 ? steps : 0};
}

/// A place given in voxels from the cell's origin, relative to that origin.
MEANDER_HD inline Vec3 placeOf(const Grid& grid, const Vec3& voxels) {
  return grid.step(0) * voxels.x + grid.step(1) * voxels.y + grid.step(2) * voxels.z;
}

MEANDER_HD inline Vec3 centreOf(const Grid& grid, const Voxel& voxel) {
  return placeOf(grid, tripleCast<double>(voxel) + Vec3{0.5, 0.5, 0.5});
}

/// The gradient of each coordinate of a place.
inline Triple<Vec3> voxelGradients(const Grid& grid) {
  const auto gradient = [&](int k) { return grid.cell.reciprocal(k) * grid.counts[k]; };
  return {gradient(0), gradient(1), gradient(2)};
}

/// A point of the unit cube. Powers of the root of x⁴ = x + 1 spread them evenly, with no period that a crystal could
/// share.
MEANDER_KERNEL inline Vec3 evenlySpread(int sample) {
  const Vec3 turns = Vec3{0.8191725133961645, 0.6710436067037893, 0.5497004779019703} * (sample + 0.5);
  return {turns.x - std::floor(turns.x), turns.y - std::floor(turns.y), turns.z - std::floor(turns.z)};
}

}  // namespace meander::kernels
