#pragma once

#include "core/kernels/pores/sphere_tree.hpp"
#include "core/kernels/pores/voxel_set.hpp"

/// The clearance of a point is its distance to the nearest sphere's surface.
namespace meander::kernels {

/// From a voxel's centre to its farthest corner, along the axes that have more than one voxel.
inline double halfDiagonal(const Grid& grid) {
  double longest = 0;
  for (int corner = 0; corner < 8; ++corner) {
    Vec3 offset{};
    for (int k = 0; k < 3; ++k) offset[k] = grid.counts[k] > 1 ? (corner >> k & 1) - 0.5 : 0;
    longest = std::max(longest, norm(placeOf(grid, offset)));
  }
  return longest;
}

/// 4 × 4 × 4 voxels, which share one search. Offsets are from the block's middle, so single precision holds them well.
struct VoxelBlock {
  static constexpr int kEdge = 4;
  static constexpr int kVoxels = kEdge * kEdge * kEdge;

  float x[kVoxels];
  float y[kVoxels];
  float z[kVoxels];
  Vec3 middle;  ///< In voxels from the block's corner.
  double radius;

  MEANDER_HD static Voxel voxelAt(int k) { return {k % kEdge, k / kEdge % kEdge, k / (kEdge * kEdge)}; }
};

inline VoxelBlock describeBlock(const Grid& grid) {
  VoxelBlock block{};
  for (int axis = 0; axis < 3; ++axis) block.middle[axis] = std::min(VoxelBlock::kEdge, grid.counts[axis]) / 2.0;
  for (int k = 0; k < VoxelBlock::kVoxels; ++k) {
    Voxel at = VoxelBlock::voxelAt(k);
    for (int axis = 0; axis < 3; ++axis) at[axis] = std::min(at[axis], grid.counts[axis] - 1);
    const Vec3 offset = centreOf(grid, at) - placeOf(grid, block.middle);
    block.x[k] = static_cast<float>(offset.x);
    block.y[k] = static_cast<float>(offset.y);
    block.z[k] = static_cast<float>(offset.z);
    block.radius = std::max(block.radius, norm(offset));
  }
  return block;
}

template <class Ex>
Buffer<Ex, float> clearancesByVoxel(Ex& ex, const SphereTreeView& tree, const Grid& grid) {
  const GridShape shape = shapeOf(grid);
  Buffer<Ex, float> clearances(ex, shape.size());
  float* clearance = clearances.data();
  forEachVoxel(
      ex, shape, MEANDER_LAMBDA(VoxelIndex voxel) {
        Sphere nearest{};
        clearance[voxel] =
            static_cast<float>(tree.clearanceAt(centreOf(grid, shape.voxelAt(voxel)), kInfinity, nearest));
      });
  return clearances;
}

template <class Ex>
Buffer<Ex, float> clearancesByBlock(Ex& ex, const SphereTreeView& tree, const Grid& grid) {
  constexpr int kEdge = VoxelBlock::kEdge;
  const GridShape shape = shapeOf(grid);
  const GridShape blocks{(grid.counts + Voxel{kEdge - 1, kEdge - 1, kEdge - 1}) / kEdge, {}};
  const VoxelBlock block = describeBlock(grid);
  Buffer<Ex, float> clearances(ex, shape.size());
  float* clearance = clearances.data();
  ex.forEach(
      launchSize(blocks), MEANDER_LAMBDA(int index) {
        const Voxel corner = blocks.voxelAt(index) * int{kEdge};
        const Vec3 middle = placeOf(grid, tripleCast<double>(corner) + block.middle);
        float best[VoxelBlock::kVoxels];
        for (float& value : best) value = static_cast<float>(kInfinity);
        double range = kInfinity;
        tree.search(middle, block.radius, range, [&](const Vec3& toCentre, double radius) {
          const double fromMiddle = norm(toCentre) - radius;
          if (fromMiddle >= range) return;
          range = std::min(range, fromMiddle + 2.001 * block.radius);
          const Triple<float> centre = tripleCast<float>(toCentre);
          const auto surface = static_cast<float>(radius);
          for (int k = 0; k < VoxelBlock::kVoxels; ++k) {
            const Triple<float> d{centre.x - block.x[k], centre.y - block.y[k], centre.z - block.z[k]};
            best[k] = std::min(best[k], std::sqrt(dot(d, d)) - surface);
          }
        });
        for (int k = 0; k < VoxelBlock::kVoxels; ++k) {
          const Voxel at = corner + VoxelBlock::voxelAt(k);
          if (shape.imageOf(at) == Shift{}) clearance[shape.indexOf(at)] = best[k];
        }
      });
  return clearances;
}

/// At each voxel's centre. A block of voxels that are larger than the spheres would test thousands of them, and
/// the blocks of a small grid would leave most of a GPU idle.
template <class Ex>
Buffer<Ex, float> sphereClearances(Ex& ex, const SphereTree<Ex>& tree, const Grid& grid) {
  const bool isCoarse = grid.voxelSize() > tree.meanRadius && tree.view.count > grid.voxelCount() / 64;
  const bool isSmall = Ex::kLanes > 1 && grid.voxelCount() < 1 << 20;
  return isCoarse || isSmall ? clearancesByVoxel(ex, tree.view, grid) : clearancesByBlock(ex, tree.view, grid);
}

}  // namespace meander::kernels
