#pragma once

#include <memory>
#include <vector>

#include "core/analysis/atoms/atom_solution.hpp"
#include "core/analysis/pores/pore_grids.hpp"
#include "core/analysis/scans/preparation.hpp"
#include "core/io/trajectory.hpp"

namespace meander {

class DenseReference;
class Pathways;

/// Frame → scan → sample → structure (or pore space) → solutions → rows. It keeps the stages of the last frame, and
/// recomputes only those after a changed setting. Serves one thread at a time. Calls throw Error or Cancelled, and
/// leave it usable.
class Pipeline {
 public:
  /// See `followSeries`.
  explicit Pipeline(std::shared_ptr<Backend> backend, std::shared_ptr<Trajectory> series = nullptr);
  ~Pipeline();

  Backend& backend() const { return *backend_; }

  /// `series` is the trajectory that the coming frames belong to. Its first usable frame gives them the automatic
  /// cutoff and radius, while those suit them. With null, each has its own.
  void followSeries(std::shared_ptr<Trajectory> series);

  /// Null for atoms.
  std::shared_ptr<const Scan> scan(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                   const Progress& progress = {});
  /// Of an image, its frame is the prepared one. Throws ChoiceNeeded for an image that must be segmented first.
  std::shared_ptr<const Sample> sample(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                       const Progress& progress = {});
  std::shared_ptr<const PairDistribution> pairDistribution(const std::shared_ptr<const Frame>& frame,
                                                           const Settings& settings);
  std::shared_ptr<const Structure> structure(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                             const Progress& progress = {});
  std::shared_ptr<const AtomSolution> solve(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                            Case which, const Monitor& monitor = {});

  /// The same stages for the pores, whatever phase the settings name. The reference holds until the next call.
  /// Throws ChoiceNeeded for a volume with separate labels.
  PoreGrids& poreGrids(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                       const Progress& progress = {});
  std::shared_ptr<const PoreSolution> solvePores(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                                 Case which, const Monitor& monitor = {});

  /// Of the whole series, whose density `poreGrids` gives in that phase. The reference holds until the next call.
  Pathways& pathways(const Frame& frame, const Settings& settings, const Progress& progress = {});

  /// These three are in the settings' phase. The cell is the one that is solved.
  Cell cell(const std::shared_ptr<const Frame>& frame, const Settings& settings, const Progress& progress = {});
  std::shared_ptr<const Solution> solution(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                           Case which, const Monitor& monitor = {});
  /// Solves what is left of `requestedCases`, and returns their complete rows.
  std::vector<Row> rows(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                        const Monitor& monitor = {});

 private:
  struct Stages;

  struct FirstFrame;

  /// Null if there is no series, or no usable frame in it.
  const FirstFrame* firstFrame(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                               const Progress& progress);
  AutomaticCutoff automaticCutoff(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                  const Progress& progress);
  std::optional<double> neighbourDistance(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                          const Progress& progress);
  /// Null where the settings refer to none.
  DenseReference* denseReference(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                 const Progress& progress);

  std::shared_ptr<Backend> backend_;
  std::shared_ptr<Trajectory> series_;
  std::unique_ptr<Stages> stages_;
};

/// By axis, electrodes first. A periodic case on an axis that is not periodic is listed only if asked for by name.
std::vector<Case> requestedCases(const Settings& settings, const Triple<bool>& periodic);

}  // namespace meander
