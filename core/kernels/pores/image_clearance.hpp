#pragma once

#include "core/kernels/pores/labels.hpp"
#include "core/kernels/pores/voxel_set.hpp"

/// Exact distances to the closed voxels of an upright image, taken as boxes. The cell's faces and the mask are no
/// walls. Only the voxels that are not closed hold a value, since it is 0 for the others.
namespace meander::kernels {

/// Per row of `free`, the squared distance in voxel sizes from the point `offset` voxels beyond its centre along every
/// axis. Each pass adds one axis, and looks only as far as could still help.
template <class Ex>
Buffer<Ex, float> squaredDistancesToClosed(Ex& ex, const Grid& grid, const VoxelSetView& free, float offset) {
  const GridShape shape = free.shape;
  Buffer<Ex, float> source = filled(ex, free.rows, static_cast<float>(kInfinity));
  Buffer<Ex, float> target(ex, free.rows);
  for (int axis = 0; axis < 3; ++axis) {
    const int count = shape.counts[axis];
    if (count == 1) continue;
    const VoxelIndex stride = shape.indexOf(along(axis, 1));
    const bool periodic = shape.periodic[axis];
    const auto step = static_cast<float>(norm(grid.step(axis)) / grid.voxelSize());
    const float* before = source.data();
    float* after = target.data();
    ex.forEach(
        free.rows, MEANDER_LAMBDA(int row) {
          const VoxelIndex voxel = free.voxelOf[row];
          const auto at =
              static_cast<int>(static_cast<std::uint32_t>(voxel) / static_cast<std::uint32_t>(stride) % count);
          const VoxelIndex first = voxel - at * stride;
          const int roomBelow = periodic ? count - 1 : at;
          const int roomAbove = periodic ? count - 1 : count - 1 - at;
          float best = before[row];
          for (int j = 1; j <= std::max(roomBelow, roomAbove); ++j) {
            const float below = (static_cast<float>(j) - 0.5F + offset) * step;
            const float above = (static_cast<float>(j) - 0.5F - offset) * step;
            if (std::min(below * below, above * above) >= best) break;
            const auto look = [&](int there, float gap) {
              best = std::min(best, free.valueAt(first + there * stride, before, 0.0F) + gap * gap);
            };
            if (j <= roomBelow) look(j <= at ? at - j : at - j + count, below);
            if (j <= roomAbove) look(j < count - at ? at + j : at - count + j, above);
          }
          after[row] = best;
        });
    std::swap(source, target);
  }
  return source;
}

/// The open voxels of an image, with those that its mask hides.
template <class Ex>
class FreeVoxels {
 public:
  FreeVoxels(Ex& ex, const VoxelSetView& open, const Mask& mask) : open_(open) {
    if (mask.labelOf != nullptr) withMasked_ = selectVoxels(ex, open.shape, IsFree{open, mask});
  }

  VoxelSetView view() const { return withMasked_.rows > 0 ? withMasked_.view() : open_; }

  struct IsFree {
    VoxelSetView open;
    Mask mask;

    MEANDER_KERNEL bool operator()(VoxelIndex voxel) const { return open.contains(voxel) || mask.excludes(voxel); }
  };

 private:
  VoxelSetView open_;
  VoxelSet<Ex> withMasked_;
};

/// Per open row, at the voxel's centre.
template <class Ex>
Buffer<Ex, float> imageClearances(Ex& ex, const Grid& grid, const VoxelSetView& open, const Mask& mask) {
  const FreeVoxels<Ex> freeVoxels(ex, open, mask);
  const VoxelSetView free = freeVoxels.view();
  if (free.isFull()) return filled(ex, open.rows, static_cast<float>(kInfinity));
  const Buffer<Ex, float> atCentres = squaredDistancesToClosed(ex, grid, free, 0);
  Buffer<Ex, float> clearances(ex, open.rows);
  const float* squared = atCentres.data();
  float* clearance = clearances.data();
  const auto size = static_cast<float>(grid.voxelSize());
  ex.forEach(
      open.rows,
      MEANDER_LAMBDA(int row) { clearance[row] = size * std::sqrt(squared[free.rowOf(open.voxelOf[row])]); });
  return clearances;
}

/// Per open row, the greatest clearance at the voxel's centre or a corner. The middle of a channel with an even width
/// is at the corners.
template <class Ex>
Buffer<Ex, float> imagePeaks(Ex& ex, const Grid& grid, const VoxelSetView& open, const Mask& mask,
                             const float* clearance) {
  const FreeVoxels<Ex> freeVoxels(ex, open, mask);
  const VoxelSetView free = freeVoxels.view();
  const Buffer<Ex, float> atCorners = squaredDistancesToClosed(ex, grid, free, -0.5F);
  Buffer<Ex, float> peaks(ex, open.rows);
  const float* squared = atCorners.data();
  float* peak = peaks.data();
  const auto size = static_cast<float>(grid.voxelSize());
  ex.forEach(
      open.rows, MEANDER_LAMBDA(int row) {
        const GridShape& shape = open.shape;
        const Voxel at = shape.voxelAt(open.voxelOf[row]);
        const bool isInside = at.x + 1 < shape.counts.x && at.y + 1 < shape.counts.y && at.z + 1 < shape.counts.z;
        float greatest = 0;
        for (int k = 0; k < 8; ++k) {
          const Voxel corner = at + Voxel{k & 1, k >> 1 & 1, k >> 2};
          greatest =
              std::max(greatest, free.valueAt(isInside ? shape.indexOf(corner) : shape.find(corner), squared, 0.0F));
        }
        peak[row] = std::max(clearance[row], size * std::sqrt(greatest));
      });
  return peaks;
}

}  // namespace meander::kernels
