#pragma once

#include "core/kernels/pores/near_spheres.hpp"

/// Walls thinner than a voxel. Once three spheres have grown to share a point, they cover the triangle between their
/// centres, and such triangles part the pores exactly as the spheres do (the nerve theorem). So a link between two
/// voxel centres that pierces one would leak, however open its facet is. In a section, pairs of discs do the same.
namespace meander::kernels {

MEANDER_KERNEL inline double growthToTouch(const NearSpheres::Ball& a, const NearSpheres::Ball& b) {
  return (norm(tripleCast<double>(b.centre - a.centre)) - a.radius - b.radius) / 2;
}

/// How much the three radii must grow before the spheres share a point: the radius of the window between them.
MEANDER_KERNEL inline double windowRadius(const NearSpheres::Ball& a, const NearSpheres::Ball& b,
                                          const NearSpheres::Ball& c) {
  // The point x = α u + β v, from a's centre, lies s from that centre and equally far from all three surfaces if
  // 2 x·u = u² − δ² − 2 s δ, with δ the difference of the radii, and likewise for v. Then |x|² = s² gives s.
  const Vec3 u = tripleCast<double>(b.centre - a.centre);
  const Vec3 v = tripleCast<double>(c.centre - a.centre);
  const double uu = dot(u, u), uv = dot(u, v), vv = dot(v, v);
  const double determinant = uu * vv - uv * uv;
  const double du = b.radius - a.radius;
  const double dv = c.radius - a.radius;
  const double pu = (uu - du * du) / 2;
  const double pv = (vv - dv * dv) / 2;
  const double alpha0 = (pu * vv - pv * uv) / determinant, alpha1 = (dv * uv - du * vv) / determinant;
  const double beta0 = (pv * uu - pu * uv) / determinant, beta1 = (du * uv - dv * uu) / determinant;
  const double quadratic = -alpha1 * du - beta1 * dv - 1;
  const double halfLinear = alpha1 * pu + beta1 * pv;
  const double constant = alpha0 * pu + beta0 * pv;
  const double s = constant / (std::sqrt(halfLinear * halfLinear - quadratic * constant) - halfLinear);
  const double alpha = alpha0 + alpha1 * s;
  const double beta = beta0 + beta1 * s;
  const double ofPairs = std::max(growthToTouch(a, b), std::max(growthToTouch(a, c), growthToTouch(b, c)));
  // With that point outside the triangle, the third sphere is already there when the farthest two meet.
  return s > 0 && alpha >= 0 && beta >= 0 && alpha + beta <= 1 ? std::max(s - a.radius, ofPairs) : ofPairs;
}

/// The narrowest window among the first `most` spheres that the way from the voxel's centre to `end` passes through;
/// infinite if there is none. `up` is normal to a section, and else 0.
MEANDER_KERNEL inline float narrowestWindow(const NearSpheres& near, int most, const Triple<float>& end,
                                            const Triple<float>& up) {
  // Crystals put voxel centres right on their triangles. All centres are moved alike, which settles their side.
  const Triple<float> start{0.00819F, 0.00671F, 0.00550F};
  const int count = std::min(near.count, most);
  const bool isFlat = dot(up, up) > 0;
  double narrowest = kInfinity;
  for (int i = 1; i < count; ++i) {
    const Triple<float> a = near.balls[i].centre - start;
    for (int j = 0; j < i; ++j) {
      const Triple<float> b = near.balls[j].centre - start;
      if (isFlat) {
        const bool parts = dot(cross(end, a), up) * dot(cross(end, b), up) <= 0 &&
                           dot(cross(a, b), up) * dot(cross(a - end, b - end), up) < 0;
        if (parts) narrowest = std::min(narrowest, growthToTouch(near.balls[i], near.balls[j]));
        continue;
      }
      // The line passes through a triangle if it passes its three edges on the same hand.
      const Triple<float> ab = cross(a, b);
      const float pastAB = dot(ab, end);
      for (int k = 0; k < j; ++k) {
        const Triple<float> c = near.balls[k].centre - start;
        const float pastBC = dot(cross(b, c), end);
        const float pastCA = dot(cross(c, a), end);
        if (pastAB * pastBC < 0 || pastAB * pastCA < 0 || pastBC * pastCA < 0) continue;
        const float share = dot(ab, c) / (pastAB + pastBC + pastCA);
        if (share >= 0 && share <= 1)
          narrowest = std::min(narrowest, windowRadius(near.balls[i], near.balls[j], near.balls[k]));
      }
    }
  }
  return static_cast<float>(narrowest);
}

}  // namespace meander::kernels
