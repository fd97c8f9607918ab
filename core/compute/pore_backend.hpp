#pragma once

#include "core/compute/backend.hpp"
#include "core/model/pore_values.hpp"

/// What the analysis of a pore space needs of a processor. A grid and all that is made from it serve one thread at a
/// time, and every object keeps alive what it was made from. Calls that take a stop token may throw Cancelled.
namespace meander {

/// Open voxels with their boundary condition. Its fields are Role (Backbone where connected, else Floating), Potential,
/// Flux (per unit area, the mean over the voxel) and Distance, each with one value or vector per voxel of the whole
/// grid.
class PoreProblem : public LiveSolve {
 public:
  /// In voxels.
  virtual double connectedVolume() const = 0;
  /// The currents and fluxes, for unit diffusivity; no paths. This and the next two need a connected volume.
  virtual Measures measure() = 0;
  /// The mean shortest way from the inlet to the outlet's voxels. Between electrodes only.
  virtual double meanGeodesic(const std::stop_token& stop) = 0;
  virtual PoreExtent extent(const std::stop_token& stop) = 0;
  /// `componentCount(field)` values per voxel; NaN where there is none.
  virtual std::vector<float> read(Field field) = 0;
};

/// The voxels that are open to one probe.
class PoreNetwork {
 public:
  virtual ~PoreNetwork() = default;
  virtual const PoreSummary& summary() const = 0;
  /// Per voxel, 1 if its centre is open, else 0.
  virtual std::vector<std::uint8_t> open() = 0;
  /// Per voxel, the share of it that is open. Their sum is accurate; a single one only to about an eighth.
  virtual std::vector<float> openVolumes() = 0;
  virtual std::unique_ptr<PoreProblem> pose(Case which) = 0;
};

/// The solid on a grid: all that does not depend on the probe. Distances are infinite where there is no solid, and NaN
/// in an image with a skewed cell.
class PoreGrid {
 public:
  virtual ~PoreGrid() = default;
  /// Per voxel, the distance from its centre to the solid's surface; negative inside the solid.
  virtual std::vector<float> clearances(const std::stop_token& stop) = 0;
  virtual double largestCavityDiameter(const std::stop_token& stop) = 0;
  /// 0 where nothing passes.
  virtual double poreLimitingDiameter(Case which, const std::stop_token& stop) = 0;
  /// For each of `samples` voxel centres spread evenly over the cell, the diameter of the largest empty sphere that
  /// contains it; 0 where the probe cannot cover it, and NaN for all where the grid has no clearances.
  virtual std::vector<float> poreSizes(double probe, int samples, const std::stop_token& stop) = 0;
  virtual std::unique_ptr<PoreNetwork> open(double probe, const std::stop_token& stop) = 0;
};

}  // namespace meander
