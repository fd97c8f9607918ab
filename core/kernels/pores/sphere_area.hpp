#pragma once

#include <numbers>

#include "core/kernels/pores/pore_samples.hpp"

/// The area of the connected pores' wall among spheres, from points spread over each sphere as the probe enlarges it
/// (Shrake and Rupley 1973). The grid only tells which points are connected.
namespace meander::kernels {

struct WallSampler {
  SphereTreeView tree;
  PoreFinder pores;
  double probe;
  double tie;  ///< Surfaces nearer than this coincide.
  double unitArea;
  bool flat;  ///< The grid is a section.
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

  /// Its weight is the sphere's whole area, in unit areas, if its point with that number lies on the wall.
  MEANDER_KERNEL PoreSample sampleOf(const Sphere& sphere, int sample) const {
    constexpr double kTurn = 2 * std::numbers::pi;
    // Powers of the root of x³ = x + 1 spread any run of samples evenly over a square.
    const double angle = kTurn * std::fmod(0.7548776662466927 * sample, 1.0);
    const double radius = sphere.radius + probe;
    const double height = flat ? thickness / 2 - dot(sphere.centre, frame.z)
                               : radius * (2 * std::fmod(0.5 + 0.5698402909980532 * sample, 1.0) - 1);
    if (std::abs(height) >= radius) return {-1, 0};
    const double circle = std::sqrt(radius * radius - height * height);
    const Vec3 point =
        sphere.centre + (frame.x * std::cos(angle) + frame.y * std::sin(angle)) * circle + frame.z * height;
    const double share = pores.isSurelyBelow(point, probe - 1e3 * tie) ? 0 : exposure(point);
    if (share == 0) return {-1, 0};
    const double area = share * kTurn * (flat ? circle * thickness : 2 * radius * radius);
    return {pores.rowFacing(point, static_cast<float>(probe)), static_cast<float>(area / unitArea)};
  }
};

template <class Ex>
Buffer<Ex, PoreSample> drawWallSamples(Ex& ex, const WallSampler& sampler, int count) {
  Buffer<Ex, PoreSample> samples(ex, count);
  PoreSample* sample = samples.data();
  ex.forEach(
      count, MEANDER_LAMBDA(int k) {
        sample[k] = sampler.sampleOf(sampler.tree.spheres[std::int64_t{k} * sampler.tree.count / count], k);
      });
  return samples;
}

/// Their mean is the area per sphere, over the square of the voxel size.
template <class Ex>
Buffer<Ex, PoreSample> sampleSphereWalls(Ex& ex, const SphereTreeView& tree, const Grid& grid, const PoreFinder& pores,
                                         double probe) {
  if (tree.count == 0) return {};
  const Vec3 up = grid.cell.normal(2);
  const Vec3 first = grid.cell.vectors.x / norm(grid.cell.vectors.x);
  const double size = grid.voxelSize();
  const WallSampler sampler{tree,
                            pores,
                            probe,
                            1e-7 * size,
                            size * size,
                            isSection(grid),
                            grid.cell.thickness(2),
                            {first, cross(up, first), up}};
  // In a zeolite only one point in fifty lies on the wall, so a first draw tells how many it takes for 0.5%.
  constexpr int kFirstDraw = 100'000;
  constexpr double kWantedOnWalls = 30'000;
  constexpr double kLargestDraw = 2'000'000;
  Buffer<Ex, PoreSample> samples = drawWallSamples(ex, sampler, kFirstDraw);
  const PoreSample* sample = samples.data();
  const auto countOnWalls = MEANDER_LAMBDA(int k, Total<double>& part) { part.value += sample[k].row >= 0 ? 1 : 0; };
  const double onWalls = ex.template reduce<Total<double>>(kFirstDraw, countOnWalls).value;
  const double needed =
      std::max(kFirstDraw * kWantedOnWalls / std::max(onWalls, 1.0), static_cast<double>(grid.voxelCount()) / 4);
  if (needed > kFirstDraw) samples = drawWallSamples(ex, sampler, static_cast<int>(std::min(needed, kLargestDraw)));
  return samples;
}

}  // namespace meander::kernels
