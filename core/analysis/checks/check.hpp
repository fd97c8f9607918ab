#pragma once

#include <optional>
#include <vector>

#include "core/analysis/pipeline.hpp"
#include "core/analysis/pores/refinement.hpp"
#include "core/model/table.hpp"

namespace meander {

/// `tau_factor` as one choice is varied.
struct Sweep {
  enum class Kind {
    Cutoff,
    Gap,
    Tolerance,
    HydrogenDistance,
    HydrogenAngle,
    JunctionCutoff,
    Slab,
    Origin,
    Voxel,
    Smoothing
  };

  Kind kind;
  std::vector<double>
      values;  ///< Rising lengths or angles; for the origin, its shift along the axis as a share of the cell.
  std::vector<double> taus;  ///< NaN where there is no path.
  double chosen;             ///< The value that the result was computed with.
  /// The run of values around `chosen` over which τ stays within 2% of the result.
  std::optional<std::array<double, 2>> plateau;
};

struct CheckReport {
  Case which;
  std::vector<Sweep> sweeps;             ///< Those that apply to this bond rule and boundary.
  std::vector<Notice> findings;          ///< A sentence for each, then one that sums up.
  std::optional<Refinement> refinement;  ///< For pores, whose one sweep is over the voxel size.
  std::string labels;                    ///< As in the row that was checked. Empty: any.
};

/// Solves the case again under nearby choices; for pores, on other grids; for a density, with other kernels. Leaves the
/// pipeline's cached stages as they are.
CheckReport checkResult(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame, const Settings& settings,
                        Case which, const Progress& progress = {});

/// axis, boundary, varied, value, tau_factor, on_plateau; for pores, voxels, porosity and conductivity
/// in place of the last, and a line at a value of 0 with the limit.
Table checkTable(const CheckReport& report);

}  // namespace meander
