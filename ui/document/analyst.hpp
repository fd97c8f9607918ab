#pragma once

#include "core/analysis/checks/check.hpp"
#include "core/compute/backend_switch.hpp"
#include "ui/document/results.hpp"

namespace meander {

/// All that a job needs to know of the document.
struct Request {
  std::size_t frame = 0;
  Settings settings;
  Case shown;
};

/// `preferred`, or the nearest case that the settings ask for and the cell allows.
Case nearestCase(Case preferred, const Settings& settings, const Triple<bool>& periodic);

/// One open file and its cached stages. It belongs on the worker thread. Calls throw Error or Cancelled.
class Analyst {
 public:
  Analyst(std::shared_ptr<const BackendSwitch> backends, std::string path);

  const std::string& path() const { return path_; }
  /// Opens the file again when `read` has changed, and drops the stages when that or the back end has.
  Trajectory& trajectory(const ReadSettings& read, const Progress& progress);
  std::shared_ptr<const Frame> frame(const Request& request, const Progress& progress);
  /// Valid once the trajectory has been opened.
  Pipeline& pipeline() { return *pipeline_; }

  Phase phase(const Request& request, const Progress& progress);
  /// Every case that the settings ask for.
  std::vector<Case> cases(const Request& request, const Progress& progress);
  Case shownCase(const Request& request, const Progress& progress);
  /// Of the shown case, in the settings' phase.
  Row row(const Request& request, const Progress& progress);

  /// These are for pores, as the next three are for atoms. The space is that of the grid which the shown case has
  /// reached.
  PoreGrids& poreGrids(const Request& request, const Progress& progress);
  std::shared_ptr<const PoreSpace> poreSpace(const Request& request, const Progress& progress);
  std::shared_ptr<const PoreSolution> poreSolution(const Request& request, const Monitor& monitor);
  std::vector<std::shared_ptr<const PoreSolution>> poreSolutions(const Request& request, const Progress& progress);

  std::shared_ptr<const Structure> structure(const Request& request, const Progress& progress);
  std::shared_ptr<const Solution> solution(const Request& request, const Monitor& monitor);
  std::vector<std::shared_ptr<const Solution>> solutions(const Request& request, const Progress& progress);
  /// With the extrapolation of each pore result that has been checked.
  std::vector<Row> rows(const Request& request, const Progress& progress);
  /// Of the shown case. A grid check is kept for as long as its solution.
  CheckReport check(const Request& request, const Progress& progress);
  /// Solves the shown case from its start, for `monitor` to watch, even where the answer is cached.
  void replay(const Request& request, const Monitor& monitor);

  /// These two leave the cached stages of the shown frame alone.
  Row rowOfOtherFrame(const Request& request, const Progress& progress);
  std::vector<Row> rowsOfOtherFrame(const Request& request, const Progress& progress);

  /// The same pointer for as long as the stage behind it holds; likewise `solutionData`.
  std::shared_ptr<const StructureData> structureData(const Request& request, const Wishes& wishes,
                                                     const Progress& progress);
  /// Every atom of the frame without bonds: something to look at while the settings give no network.
  std::shared_ptr<const StructureData> bareStructureData(const Request& request, const Progress& progress);
  std::shared_ptr<const SolutionData> solutionData(const Request& request, const Wishes& wishes,
                                                   const Monitor& monitor);
  /// For pores, the two above follow the shown case from grid to grid. This moves on; false if there is no next.
  bool refine(const Request& request, const Progress& progress);
  /// Computes what `known` lacks.
  Details details(const Request& request, const Wishes& wishes, Details known, const Progress& progress);

 private:
  Triple<bool> periodicAxes(const Request& request, const Progress& progress);
  /// The sample's atoms, wrapped into `cell`.
  std::shared_ptr<StructureData> atomsAlone(std::shared_ptr<const Sample> sample, const Cell& cell) const;
  std::shared_ptr<const StructureData> poreStructureData(const Request& request, const Progress& progress);
  std::shared_ptr<const SolutionData> poreSolutionData(const Request& request, const Wishes& wishes,
                                                       const Monitor& monitor);
  /// Null if that solution has not been checked.
  const CheckReport* gridCheckOf(const std::shared_ptr<const PoreSolution>& solved) const;
  Details poreDetails(const Request& request, const Wishes& wishes, Details known, const Progress& progress);

  std::shared_ptr<const BackendSwitch> backends_;
  std::shared_ptr<Backend> backend_;  ///< The pipelines'.
  std::string path_;
  ReadSettings read_;
  std::shared_ptr<Trajectory> trajectory_;
  std::unique_ptr<Pipeline> pipeline_;
  std::shared_ptr<const Frame> frame_;
  std::weak_ptr<const PoreGeometry> describedSolid_;
  std::weak_ptr<const void> describedStructure_;  ///< A Structure or a PoreSpace.
  std::shared_ptr<const StructureData> structureData_;
  std::weak_ptr<const void> describedSolution_;  ///< A Solution or a PoreSolution.
  std::shared_ptr<const SolutionData> solutionData_;
  std::unique_ptr<Pipeline> otherFrames_;
  std::vector<std::pair<std::weak_ptr<const PoreSolution>, CheckReport>> gridChecks_;
};

/// Reports progress, and does not watch the solver.
inline Monitor monitorOf(const Progress& progress) { return {progress, {}}; }

inline constexpr std::size_t kListedBottlenecks = 100;

}  // namespace meander
