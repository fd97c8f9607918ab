#pragma once

#include "core/analysis/pores/pore_grids.hpp"
#include "core/analysis/runs/density.hpp"
#include "core/analysis/runs/run_survey.hpp"
#include "core/analysis/runs/smoothing.hpp"

namespace meander {

/// Diffusion through a run's time-averaged density. In the potential U = −kT ln ρ, Smoluchowski's equation is that of a
/// conductor with σ = ρ, and D / D₀ = σ_eff / ⟨ρ⟩. Serves one thread at a time.
class Pathways {
 public:
  /// `survey` must have visits. Without `smoothing`, it chooses the radius. Throws InputError and LimitError.
  Pathways(Backend& backend, std::shared_ptr<const RunSurvey> survey, std::optional<double> smoothing,
           const Progress& progress);

  PoreGrids& grids() { return *grids_; }
  const RunSurvey& survey() const { return *survey_; }
  const Density& density() const { return *volume_->density; }
  /// With another radius of the kernel. NaN without a path.
  double tauWith(double smoothing, Case which, const Progress& progress) const;

  /// Turns the rows of `grids` into those of a density: adds the barrier, the error and the displacements.
  void complete(std::span<Row> rows, const Progress& progress);

 private:
  struct Outcome {
    std::array<double, 2> halves{kNoValue, kNoValue};  ///< τ of each half of the run; NaN without a path.
    std::optional<double> barrier;
  };
  using Key = std::pair<int, Boundary>;

  /// `atoms` are per volume of the cell, on the grid of `smoothed`.
  std::shared_ptr<const PoreGeometry> geometryOf(const SmoothedHalves& smoothed, std::vector<float> atoms,
                                                 std::vector<Notice> notices, const Progress& progress) const;
  void measure(std::span<const Case> cases, const Progress& progress);
  double barrier(Case which, const Progress& progress) const;
  void judgeHalves(const Outcome& outcome, Row& row) const;

  Backend& backend_;
  std::shared_ptr<const RunSurvey> survey_;
  SmoothedHalves smoothed_;
  double noiseShare_ = 0;  ///< Of ⟨ρ²⟩.
  std::shared_ptr<const Volume> volume_;
  std::optional<PoreGrids> grids_;
  std::map<Key, Outcome> outcomes_;
};

/// The methods paragraph. `row` is complete.
std::string describePathways(const Density& density, const Settings& settings, const Row& row);

}  // namespace meander
