#pragma once

#include <array>

#include "core/kernels/base/buffer.hpp"

/// Spheres are binned by class of size, so that a few large ones do not widen the search among the many small.
namespace meander::kernels {

struct SizeClasses {
  static constexpr int kMost = 8;

  int count = 1;
  std::array<double, kMost> largest{};  ///< The greatest radius in each class; falling.
  double gap = 0;

  MEANDER_KERNEL int classOf(double radius) const {
    int k = 0;
    while (k + 1 < count && radius <= largest[k + 1]) ++k;
    return k;
  }

  /// How far a sphere must look for those of class `k`, as a share of the greatest reach of all.
  MEANDER_HD double shareOfReach(double radius, int k) const {
    return (radius + largest[k] + gap) / (2 * largest[0] + gap);
  }
};

struct RadiusCensus {
  double sum = 0;
  double greatest = 0;

  MEANDER_HD void merge(const RadiusCensus& other) {
    sum += other.sum;
    greatest = std::max(greatest, other.greatest);
  }
};

/// Per class; -1 for an empty one.
struct LargestRadii {
  std::array<double, SizeClasses::kMost> values{-1, -1, -1, -1, -1, -1, -1, -1};

  MEANDER_HD void merge(const LargestRadii& other) {
    for (int k = 0; k < SizeClasses::kMost; ++k) values[k] = std::max(values[k], other.values[k]);
  }
};

/// Classes a factor of two or more apart, down to the mean size: finer bins would be mostly empty. A radius or
/// the gap must be above 0.
template <class Ex>
SizeClasses classifySizes(Ex& ex, const Buffer<Ex, double>& radii, double gap) {
  const int n = static_cast<int>(radii.size());
  const double* radius = radii.data();
  const auto census = ex.template reduce<RadiusCensus>(
      n, MEANDER_LAMBDA(int i, RadiusCensus& part) { part.merge({radius[i], radius[i]}); });
  const double greatestRadius = census.greatest;
  const double least = census.sum / n + gap / 2;
  const double ratio = std::max(2.0, std::pow(greatestRadius / least, 1.0 / SizeClasses::kMost));
  SizeClasses bounds{1, {greatestRadius}, gap};
  while (bounds.count < SizeClasses::kMost) {
    const double bound = bounds.largest[bounds.count - 1] / ratio;
    if (!(bound >= least)) break;
    bounds.largest[bounds.count++] = bound;
  }
  if (bounds.count == 1) return bounds;

  const auto found = ex.template reduce<LargestRadii>(
      n, MEANDER_LAMBDA(int i, LargestRadii& part) {
        double& largest = part.values[bounds.classOf(radius[i])];
        largest = std::max(largest, radius[i]);
      });
  SizeClasses classes{0, {}, gap};
  for (const double largest : found.values) {
    // Dust needs bins no finer than the rest.
    if (largest >= 0) classes.largest[classes.count++] = std::max(largest, least / 2);
  }
  return classes;
}

}  // namespace meander::kernels
