#pragma once

#include "core/kernels/pores/sphere_tree.hpp"

namespace meander::kernels {

/// The spheres around a voxel's centre. Lengths are in voxel sizes from that centre, so single precision holds them
/// well.
struct NearSpheres {
  static constexpr int kMost = 32;

  struct Ball {
    Triple<float> centre;
    float radius;
    float clearance;  ///< At the voxel's centre.
  };

  Ball balls[kMost];  ///< The nearest first, but for those that are appended.
  int count = 0;

  MEANDER_KERNEL static Ball ballOf(const Vec3& toCentre, double radius, double voxelSize) {
    return {tripleCast<float>(toCentre / voxelSize), static_cast<float>(radius / voxelSize),
            static_cast<float>((norm(toCentre) - radius) / voxelSize)};
  }

  /// Takes the `most` nearest of those whose surface lies within `range`. `spread` is as for the tree's search.
  MEANDER_KERNEL void gather(const SphereTreeView& tree, const Vec3& point, double spread, double range,
                             double voxelSize, int most) {
    tree.search(point, spread, range, [&](const Vec3& toCentre, double radius) {
      const double limit = range + radius;
      if (limit <= 0 || dot(toCentre, toCentre) >= limit * limit) return;
      const Ball ball = ballOf(toCentre, radius, voxelSize);
      int k = count < most ? count++ : most - 1;
      for (; k > 0 && balls[k - 1].clearance > ball.clearance; --k) balls[k] = balls[k - 1];
      balls[k] = ball;
      if (count == most) range = std::min(range, balls[most - 1].clearance * voxelSize);
    });
  }
};

}  // namespace meander::kernels
