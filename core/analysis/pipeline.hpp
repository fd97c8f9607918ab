#pragma once

#include <memory>
#include <vector>

#include "core/analysis/automatic_cutoff.hpp"
#include "core/analysis/pores/pore_solution.hpp"
#include "core/analysis/solution.hpp"
#include "core/io/trajectory.hpp"

namespace meander {

/// Frame → sample → structure (or pore space) → solutions → rows. It keeps the stages of the last frame, and recomputes
/// only those after a changed setting. Serves one thread at a time. Calls throw Error or Cancelled, and leave it
/// usable.
class Pipeline {
 public:
  /// The first usable frame of `cutoffSource` fixes the automatic cutoff and radius for every frame. Without it, each
  /// frame finds its own.
  explicit Pipeline(std::shared_ptr<Backend> backend, std::shared_ptr<Trajectory> cutoffSource = nullptr);
  ~Pipeline();

  Backend& backend() const { return *backend_; }

  std::shared_ptr<const Sample> sample(const std::shared_ptr<const Frame>& frame, const Settings& settings);
  std::shared_ptr<const PairDistribution> pairDistribution(const std::shared_ptr<const Frame>& frame,
                                                           const Settings& settings);
  std::shared_ptr<const Structure> structure(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                             const Progress& progress = {});
  std::shared_ptr<const Solution> solve(const std::shared_ptr<const Frame>& frame, const Settings& settings, Case which,
                                        const Monitor& monitor = {});

  /// The same stages for the pores, whatever phase the settings name.
  std::shared_ptr<const PoreSpace> poreSpace(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                             const Progress& progress = {});
  std::shared_ptr<const PoreSolution> solvePores(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                                 Case which, const Monitor& monitor = {});

  /// Solves what is left of `requestedCases`, in the settings' phase, and returns their complete rows.
  std::vector<Row> rows(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                        const Monitor& monitor = {});

 private:
  struct Stages;

  /// What g(r) gives as defaults.
  struct Spacing {
    AutomaticCutoff cutoff;
    std::optional<double> neighbourDistance;
  };

  Spacing spacing(const std::shared_ptr<const Frame>& frame, const Settings& settings, const Progress& progress);
  std::vector<Row> atomRows(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                            const Monitor& monitor);
  std::vector<Row> poreRows(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                            const Monitor& monitor);

  std::shared_ptr<Backend> backend_;
  std::shared_ptr<Trajectory> cutoffSource_;
  std::unique_ptr<Stages> stages_;
};

/// By axis, electrodes first. A periodic case on an axis that is not periodic is listed only if asked for by name.
std::vector<Case> requestedCases(const Settings& settings, const Triple<bool>& periodic);

}  // namespace meander
