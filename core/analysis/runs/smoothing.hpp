#pragma once

#include "core/analysis/runs/visits.hpp"
#include "core/model/progress.hpp"

/// From visits to a density, with the kernel (1 − r²/R²)². It ends at its radius R, so it joins no places that are
/// farther than 2R apart.
namespace meander {

/// The density in each half of a run, as atoms per volume of the cell, which suits single precision in any unit.
struct SmoothedHalves {
  Grid grid;
  double radius = 0;
  std::array<std::vector<float>, 2> halves;
  float secondShare = 0;  ///< Of the frames.

  std::vector<float> whole() const;
  /// ⟨ρ₁ρ₂⟩: what ⟨ρ²⟩ would be without noise, since the halves' noises are independent.
  double meanSquare() const;
  /// ⟨(ρ₁ − ρ₂)²⟩ / 4: the variance of the noise in their mean.
  double noise() const;
  /// That variance over ρ², averaged over the atoms and not over the volume.
  double relativeNoise() const;
};

/// The radii that the visits' grid supports well.
std::array<double, 2> smoothingRange(const Grid& fine);

SmoothedHalves smooth(const Visits& visits, double radius, const Progress& progress);

/// Smoothing takes variance from the density and lowers τ; noise adds variance and raises it. This finds the radius, up
/// to `largest`, at which the two together are least.
double bestRadius(const Visits& visits, double largest, const Progress& progress);

}  // namespace meander
