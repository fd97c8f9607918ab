#pragma once

#include <numbers>

#include "core/kernels/knudsen/connected_pores.hpp"
#include "core/kernels/knudsen/image_walls.hpp"
#include "core/kernels/pores/labels.hpp"
#include "core/model/errors.hpp"

/// Finds the smooth walls that an image's staircases stand for. What is too fine to tell a wall's direction keeps its
/// voxels, so no thin wall opens and no narrow throat closes.
namespace meander::kernels::knudsen {

/// Beyond a face that is not periodic lies the mirror image.
MEANDER_KERNEL inline int continued(const GridShape& shape, int coordinate, int axis) {
  const int image = shape.imageOf(coordinate, axis);
  const int inside = coordinate - image * shape.counts[axis];
  return shape.periodic[axis] || image % 2 == 0 ? inside : shape.counts[axis] - 1 - inside;
}

/// 1 in the connected pores, −1 in the solid, and 0 outside the mask.
MEANDER_KERNEL inline int sideOf(VoxelKind kind) {
  return kind == VoxelKind::Open ? 1 : kind == VoxelKind::Solid ? -1 : 0;
}

/// A Gaussian times 3 − x²/σ². That has no second moment, so a curved wall stays in its place.
struct Blur {
  static constexpr int kLongestReach = 16;
  static constexpr int kTotal = 1024;

  int reach;
  int weights[kLongestReach];  ///< Of the voxels on either side of a corner, the nearest first.
};

/// Steps are as high as a voxel's longest edge, so the blur is as wide as that along every axis, within limits.
inline Blur blurAlong(const Grid& grid, int axis) {
  const double sigma = 1.3 * std::clamp(grid.voxelSize() / norm(grid.step(axis)), 1.0, 3.0);
  Blur blur{std::min(static_cast<int>(std::lround(3.5 * sigma)), int{Blur::kLongestReach}), {Blur::kTotal / 2}};
  for (int k = 1; k < blur.reach; ++k) {
    const double x = (k + 0.5) / sigma;
    const double weight = (3 - x * x) / 2 * std::exp(-x * x / 2) / (sigma * std::sqrt(2 * std::numbers::pi));
    blur.weights[k] = static_cast<int>(std::lround(Blur::kTotal * weight));
    blur.weights[0] -= blur.weights[k];
  }
  return blur;
}

/// Blurs along one axis, from the voxels' centres to their corners, and divides by `divisor`.
template <class To, class Ex, class Read>
Buffer<Ex, To> blurToCorners(Ex& ex, const Grid& grid, const GridShape& from, const GridShape& to, int axis,
                             int divisor, Read read) {
  const Blur blur = blurAlong(grid, axis);
  Buffer<Ex, To> blurred(ex, to.size());
  To* value = blurred.data();
  const VoxelIndex stride = from.indexOf(along(axis, 1));
  forEachVoxel(
      ex, to, MEANDER_LAMBDA(VoxelIndex index) {
        const Voxel at = to.voxelAt(index);
        const int corner = at[axis];
        const VoxelIndex start = from.indexOf(at - along(axis, corner));
        const bool isInside = corner >= blur.reach && corner + blur.reach <= from.counts[axis];
        int sum = 0;
        for (int k = 0; k < blur.reach; ++k) {
          const int below = isInside ? corner - 1 - k : continued(from, corner - 1 - k, axis);
          const int above = isInside ? corner + k : continued(from, corner + k, axis);
          sum += blur.weights[k] * (read(start + below * stride) + read(start + above * stride));
        }
        value[index] = static_cast<To>(sum / divisor);
      });
  return blurred;
}

struct ReadSide {
  const VoxelKind* kinds;

  MEANDER_KERNEL int operator()(VoxelIndex voxel) const { return sideOf(kinds[voxel]); }
};

struct ReadBlurred {
  const std::int16_t* values;

  MEANDER_KERNEL int operator()(VoxelIndex index) const { return values[index]; }
};

struct WallSmoother {
  GridShape shape;
  const VoxelKind* whole;  ///< None is cut.
  CornerLevels levels;

  MEANDER_KERNEL int sideAt(const Voxel& at) const {
    return sideOf(
        whole[shape.indexOf({continued(shape, at.x, 0), continued(shape, at.y, 1), continued(shape, at.z, 2)})]);
  }

  MEANDER_KERNEL static bool changesSign(const Trilinear& level) {
    float low = 0;
    float high = 0;
    for (int corner = 0; corner < 8; ++corner) {
      const float value = level.at(tripleCast<float>(Voxel{corner & 1, corner >> 1 & 1, corner >> 2}));
      low = std::min(low, value);
      high = std::max(high, value);
    }
    return low < 0 && high > 0;
  }

  /// True if the level's tangent plane tells pore from solid in the voxels around, and both are some voxels deep.
  MEANDER_KERNEL bool isResolved(const Voxel& at, const Trilinear& level) const {
    constexpr float kTolerance = 0.6F;  // In voxels: a sphere of radius 3 leaves its tangent plane by about as much.
    constexpr float kDepth = 2.5F;
    const Float3 middle{0.5F, 0.5F, 0.5F};
    const Float3 slopes = level.slopesAt(middle);
    const float steepness = std::sqrt(dot(slopes, slopes));
    if (steepness == 0) return false;
    const Float3 normal = slopes / steepness;
    const float height = level.at(middle) / steepness;
    const auto contradicts = [&](const Voxel& offset) {
      return static_cast<float>(sideAt(at + offset)) * (height + dot(normal, tripleCast<float>(offset))) < -kTolerance;
    };
    for (int code = 0; code < 27; ++code) {
      if (contradicts({code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1})) return false;
    }
    for (int side = -1; side <= 1; side += 2) {
      const Float3 deep = normal * (static_cast<float>(side) * kDepth - height) + middle;
      if (contradicts(tripleCast<int>(Float3{std::floor(deep.x), std::floor(deep.y), std::floor(deep.z)})))
        return false;
    }
    return true;
  }

  /// True if the voxel is the corner of a right angle whose arms, along `a` and `b`, are flat for three voxels. Each
  /// step of a slanted plane has an arm of one voxel, and a circle has such corners only up to a radius of about 3.
  MEANDER_KERNEL bool isRightAngle(const Voxel& at, const Voxel& a, const Voxel& b, int side) const {
    for (int k = 0; k < 3; ++k) {
      if (sideAt(at + a * k - b) != -side || sideAt(at + b * k - a) != -side) return false;
      if (sideAt(at + a * k) != side || sideAt(at + b * k) != side) return false;
    }
    return true;
  }

  /// True on an edge of a duct or block that lies along the grid, where the voxels are the true shape.
  MEANDER_KERNEL bool isOnSharpEdge(const Voxel& at) const {
    const int side = sideAt(at);
    if (side == 0 || !changesSign(levels.in(at))) return false;
    for (int code = 0; code < 12; ++code) {
      const int axis = code / 4;
      const Voxel a = along((axis + 1) % 3, (code & 1) != 0 ? 1 : -1);
      const Voxel b = along((axis + 2) % 3, (code & 2) != 0 ? 1 : -1);
      if (!isRightAngle(at, a, b, side)) continue;
      if (isRightAngle(at + along(axis, 1), a, b, side) && isRightAngle(at - along(axis, 1), a, b, side)) return true;
    }
    return false;
  }

  MEANDER_KERNEL VoxelKind kindOf(VoxelIndex voxel) const {
    if (whole[voxel] == VoxelKind::Outside) return VoxelKind::Outside;
    const Voxel at = shape.voxelAt(voxel);
    const Trilinear level = levels.in(at);
    if (!changesSign(level) || !isResolved(at, level)) return whole[voxel];
    return whole[voxel] == VoxelKind::Open ? VoxelKind::CutOpen : VoxelKind::CutSolid;
  }
};

template <class Ex>
struct ImageWallStore {
  Buffer<Ex, VoxelKind> kinds;
  Buffer<Ex, std::int8_t> levels;
  ImageWalls view;
};

/// An image that is one voxel thick is drawn out along that axis.
template <class Ex>
ImageWallStore<Ex> buildImageWalls(Ex& ex, const Grid& grid, const ConnectedPores& pores, Mask mask, Case which) {
  const Tiling tiling = tilingOf(grid, {grid.counts.x == 1, grid.counts.y == 1, grid.counts.z == 1}, which);
  const GridShape shape = tiling.shape;
  GridShape stages[4] = {shape};
  for (int axis = 0; axis < 3; ++axis) {
    stages[axis + 1] = stages[axis];
    stages[axis + 1].counts[axis] += shape.counts[axis] > 1 ? 1 : 0;
  }
  if (stages[3].size() > kMaxOpenVoxels) throw LimitError("the image has too many voxels for walkers");

  const Buffer<Ex, VoxelKind> wholeKinds(ex, shape.size());
  VoxelKind* whole = wholeKinds.data();
  forEachVoxel(
      ex, shape, MEANDER_LAMBDA(VoxelIndex voxel) {
        whole[voxel] = pores.contains(voxel) ? VoxelKind::Open : VoxelKind::Solid;
        if (mask.excludes(voxel)) whole[voxel] = VoxelKind::Outside;
      });
  // Deep in a pore the passes give 1024, 4096 and 64. The weights' overshoot is under a factor of 2.
  auto blurred = blurToCorners<std::int16_t>(ex, grid, stages[0], stages[1], 0, 1, ReadSide{whole});
  blurred = blurToCorners<std::int16_t>(ex, grid, stages[1], stages[2], 1, 256, ReadBlurred{blurred.data()});
  auto levels = blurToCorners<std::int8_t>(ex, grid, stages[2], stages[3], 2, 65536, ReadBlurred{blurred.data()});
  blurred = {};

  const WallSmoother smoother{shape, whole, {stages[3], levels.data()}};
  Buffer<Ex, VoxelKind> kinds(ex, shape.size());
  VoxelKind* kind = kinds.data();
  forEachVoxel(ex, shape, MEANDER_LAMBDA(VoxelIndex voxel) { kind[voxel] = smoother.kindOf(voxel); });
  forEachVoxel(
      ex, shape, MEANDER_LAMBDA(VoxelIndex voxel) {
        constexpr int kReach = 3;
        const Voxel at = shape.voxelAt(voxel);
        if (!smoother.isOnSharpEdge(at)) return;
        for (Voxel offset{-kReach, -kReach, -kReach}; offset.z <= kReach; ++offset.z) {
          for (offset.y = -kReach; offset.y <= kReach; ++offset.y) {
            for (offset.x = -kReach; offset.x <= kReach; ++offset.x) {
              if (const VoxelIndex near = shape.find(at + offset); near >= 0) atomic::store(kind + near, whole[near]);
            }
          }
        }
      });
  return {std::move(kinds), std::move(levels), {tiling, kind, smoother.levels}};
}

}  // namespace meander::kernels::knudsen
