#pragma once

#include "core/kernels/pores/labels.hpp"
#include "core/kernels/pores/voxel_set.hpp"

/// Exact distances to the closed voxels of an upright image, taken as boxes. The cell's faces and the mask are no
/// walls.
namespace meander::kernels {

/// Per voxel, the squared distance in voxel sizes from the point `offset` voxels beyond its centre along every axis.
/// Each pass adds one axis, and looks only as far as could still help.
template <class Ex>
Buffer<Ex, float> squaredDistancesToClosed(Ex& ex, const Grid& grid, const std::uint8_t* open, const Mask& mask,
                                           float offset) {
  const GridShape shape = shapeOf(grid);
  Buffer<Ex, float> source(ex, shape.size());
  Buffer<Ex, float> target(ex, shape.size());
  float* start = source.data();
  ex.forEach(
      shape.size(), MEANDER_LAMBDA(int voxel) {
        start[voxel] = open[voxel] != 0 || mask.excludes(voxel) ? static_cast<float>(kInfinity) : 0;
      });
  for (int axis = 0; axis < 3; ++axis) {
    const int count = shape.counts[axis];
    if (count == 1) continue;
    const int stride = shape.indexOf(along(axis, 1));
    const bool periodic = shape.periodic[axis];
    const auto step = static_cast<float>(norm(grid.step(axis)) / grid.voxelSize());
    const float* before = source.data();
    float* after = target.data();
    ex.forEach(
        shape.size(), MEANDER_LAMBDA(int voxel) {
          const int at = voxel / stride % count;
          float best = before[voxel];
          for (int sign = -1; sign <= 1; sign += 2) {
            const int room = periodic ? count - 1 : sign < 0 ? at : count - 1 - at;
            for (int j = 1; j <= room; ++j) {
              const float gap = (static_cast<float>(j) - 0.5F - static_cast<float>(sign) * offset) * step;
              if (gap * gap >= best) break;
              const int there = at + sign * j;
              const int wrapped = there < 0 ? there + count : there >= count ? there - count : there;
              best = std::min(best, before[voxel + (wrapped - at) * stride] + gap * gap);
            }
          }
          after[voxel] = best;
        });
    std::swap(source, target);
  }
  return source;
}

/// At each voxel's centre. A closed voxel gets minus half an edge, which puts the level 0 on the faces. `open` is null
/// where all are.
template <class Ex>
Buffer<Ex, float> imageClearances(Ex& ex, const Grid& grid, const std::uint8_t* open, const Mask& mask, bool hasSolid) {
  Buffer<Ex, float> clearances = hasSolid ? squaredDistancesToClosed(ex, grid, open, mask, 0)
                                          : filled(ex, shapeOf(grid).size(), static_cast<float>(kInfinity));
  float* clearance = clearances.data();
  const auto size = static_cast<float>(grid.voxelSize());
  ex.forEach(
      shapeOf(grid).size(), MEANDER_LAMBDA(int voxel) {
        clearance[voxel] = size * (open == nullptr || open[voxel] != 0 ? std::sqrt(clearance[voxel]) : -0.5F);
      });
  return clearances;
}

/// Per open voxel, the greatest clearance at its centre or a corner. The middle of a channel with an even width is at
/// the corners.
template <class Ex>
Buffer<Ex, float> imagePeaks(Ex& ex, const Grid& grid, const std::uint8_t* open, const Mask& mask,
                             const float* clearance) {
  const GridShape shape = shapeOf(grid);
  const Buffer<Ex, float> atCorners = squaredDistancesToClosed(ex, grid, open, mask, -0.5F);
  Buffer<Ex, float> peaks(ex, shape.size());
  const float* squared = atCorners.data();
  float* peak = peaks.data();
  const auto size = static_cast<float>(grid.voxelSize());
  ex.forEach(
      shape.size(), MEANDER_LAMBDA(int voxel) {
        peak[voxel] = clearance[voxel];
        if (open[voxel] == 0) return;
        const Voxel at = shape.voxelAt(voxel);
        float greatest = 0;
        for (int k = 0; k < 8; ++k) {
          const int corner = shape.find(at + Voxel{k & 1, k >> 1 & 1, k >> 2});
          if (corner >= 0) greatest = std::max(greatest, squared[corner]);
        }
        peak[voxel] = std::max(peak[voxel], size * std::sqrt(greatest));
      });
  return peaks;
}

}  // namespace meander::kernels
