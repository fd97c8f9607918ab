#pragma once

#include "core/analysis/pores/extrapolation.hpp"
#include "core/analysis/pores/pore_solution.hpp"

namespace meander {

/// One case solved on several grids, with the same radii and probe.
struct Refinement {
  struct Limit {
    Estimate porosity;
    Estimate conductivity;
    Estimate tauFactor;
  };

  std::vector<Row> grids;      ///< Their transport columns, the coarsest first.
  std::size_t fitted = 0;      ///< The finest that many gave the limit.
  std::optional<Limit> limit;  ///< At a voxel size of 0. Empty where too few grids have a path.
  bool cutShort = false;       ///< Memory did not allow the usual finest grid.
};

/// Atoms are put on grids from half to twice as fine as the solution's; an image's voxels are subdivided.
Refinement refineGrid(Backend& backend, const PoreSolution& solution, const Progress& progress = {});

}  // namespace meander
