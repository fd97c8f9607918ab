#pragma once

#include <numbers>

#include "core/kernels/pores/pore_circuit.hpp"
#include "core/kernels/pores/sphere_clearance.hpp"

/// The area of the connected pores' wall among spheres, from points spread over each sphere as the probe enlarges it
/// (Shrake and Rupley 1973). The grid only tells which points are connected: its own wall misses about a voxel's width
/// along every crease between two spheres.
namespace meander::kernels {

struct WallSampler {
  SphereTreeView tree;
  PoreEquations equations;
  const float* clearance;
  double probe;
  double tie;  ///< Surfaces nearer than this coincide.
  /// A grid one voxel thick is a section through its middle, drawn out over its thickness.
  bool flat;
  double thickness;
  Triple<Vec3> frame;  ///< Orthonormal; z is normal to that section.

  /// 1 on one sphere alone, 0 inside another, and a share where spheres coincide.
  MEANDER_KERNEL double exposure(const Vec3& point) const {
    double range = probe + tie;
    int touching = 0;
    bool buried = false;
    tree.search(point, 0, range, [&](const Vec3& toCentre, double radius) {
      const double gap = norm(toCentre) - radius - probe;
      touching += gap < tie ? 1 : 0;
      buried = buried || gap < -tie;
      if (buried) range = -tree.boxes[1].radius;
    });
    return buried ? 0 : 1.0 / std::max(touching, 1);
  }

  /// A crease may hold no open voxel, or a few stray ones, so this climbs away from the walls until it meets the
  /// connected pores or the middle of a sealed one.
  MEANDER_KERNEL bool facesConnectedPores(const Vec3& point) const {
    const VoxelSetView& set = equations.view.graph.set;
    const Vec3 fractions = tree.lattice.fractions(point);
    Voxel start{};
    for (int k = 0; k < 3; ++k) start[k] = static_cast<int>(std::floor(fractions[k] * set.shape.counts[k]));
    for (int voxel = set.shape.find(start), last = -1; voxel != last;) {
      if (set.contains(voxel) && equations.isConnected(set.rowOf(voxel))) return true;
      last = voxel;
      const Voxel at = set.shape.voxelAt(voxel);
      for (int code = 0; code < 27; ++code) {
        const int other = set.shape.find(at + Voxel{code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1});
        if (other >= 0 && clearance[other] > clearance[voxel]) voxel = other;
      }
    }
    return false;
  }

  /// The sphere's whole area if its point with that number lies on the wall.
  MEANDER_KERNEL double areaBy(const Sphere& sphere, int sample) const {
    constexpr double kTurn = 2 * std::numbers::pi;
    // Powers of the root of x³ = x + 1 spread any run of samples evenly over a square.
    const double angle = kTurn * std::fmod(0.7548776662466927 * sample, 1.0);
    const double radius = sphere.radius + probe;
    const double height = flat ? thickness / 2 - dot(sphere.centre, frame.z)
                               : radius * (2 * std::fmod(0.5 + 0.5698402909980532 * sample, 1.0) - 1);
    if (std::abs(height) >= radius) return 0;
    const double circle = std::sqrt(radius * radius - height * height);
    const Vec3 point =
        sphere.centre + (frame.x * std::cos(angle) + frame.y * std::sin(angle)) * circle + frame.z * height;
    const double share = exposure(point);
    if (share == 0 || !facesConnectedPores(point)) return 0;
    return share * kTurn * (flat ? circle * thickness : 2 * radius * radius);
  }
};

template <class Ex>
double sphereWallArea(Ex& ex, const PoreEquations& equations, const Grid& grid, const SphereTreeView& tree,
                      const float* clearance, double probe) {
  if (tree.count == 0) return 0;
  const Vec3 up = grid.cell.normal(2);
  const Vec3 first = grid.cell.vectors.x / norm(grid.cell.vectors.x);
  const WallSampler sampler{tree,
                            equations,
                            clearance,
                            probe,
                            1e-7 * grid.voxelSize(),
                            grid.counts.z == 1 && !grid.cell.periodic.z,
                            grid.cell.thickness(2),
                            {first, cross(up, first), up}};
  const auto samples = static_cast<int>(std::clamp<std::int64_t>(grid.voxelCount() / 4, 20'000, 2'000'000));
  const auto addSample = MEANDER_LAMBDA(int sample, Total<double>& part) {
    part.value += sampler.areaBy(sampler.tree.spheres[std::int64_t{sample} * sampler.tree.count / samples], sample);
  };
  return ex.template reduce<Total<double>>(samples, addSample).value * tree.count / samples;
}

}  // namespace meander::kernels
