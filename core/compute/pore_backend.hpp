#pragma once

#include "core/compute/backend.hpp"
#include "core/model/pore_values.hpp"

/// What the analysis of a pore space needs of a processor. A grid and all that is made from it serve one thread at a
/// time, and every object keeps alive what it was made from. Calls that take a stop token may throw Cancelled.
namespace meander {

/// Open voxels with their boundary condition. Its fields are Role (Backbone where connected, else Floating), Potential,
/// Flux (per unit area, the mean over the voxel) and Distance, each with one value or vector per voxel of the whole
/// grid.
class PoreProblem : public LiveSolve, public Operand<op::OnPoreProblem> {
 public:
  /// In voxels. There is a way through if it is above 0.
  virtual double connectedVolume() const = 0;
  SolverState advance(int iterations, const std::stop_token& stop = {}) final {
    return run(op::Advance{iterations}, stop);
  }
};

/// The voxels that are open to one probe.
class PoreNetwork : public Operand<op::OnPoreNetwork> {
 public:
  virtual const PoreSummary& summary() const = 0;
  virtual std::unique_ptr<PoreProblem> pose(Case which) = 0;
};

/// The solid on a grid: all that does not depend on the probe.
class PoreGrid : public Operand<op::OnPoreGrid> {
 public:
  virtual std::unique_ptr<PoreNetwork> open(double probe, const std::stop_token& stop) = 0;
  /// The same spheres, which the two share, on another grid of the same cell. Not for an image.
  virtual std::unique_ptr<PoreGrid> regridded(const Triple<int>& counts) = 0;
};

}  // namespace meander
