#pragma once

#include "core/analysis/checks/check.hpp"
#include "core/compute/backend_switch.hpp"
#include "ui/document/results.hpp"

namespace meander {

/// All that a job needs to know of the document.
struct FrameRequest {
  std::size_t frame = 0;
  Settings settings;
  Case shown;
};

/// `preferred`, or the nearest case that the settings ask for and the cell allows.
Case nearestCase(Case preferred, const Settings& settings, const Triple<bool>& periodic);

/// One open file and its cached stages. It belongs on the worker thread. Calls throw Error or Cancelled.
class OpenFile {
 public:
  OpenFile(std::shared_ptr<const BackendSwitch> backends, std::string path);

  const std::string& path() const { return path_; }
  /// Opens the file again when `read` has changed, and drops the stages when that or the back end has.
  Trajectory& trajectory(const ReadSettings& read, const Progress& progress);
  std::shared_ptr<const Frame> frame(const FrameRequest& request, const Progress& progress);
  /// Valid once the trajectory has been opened.
  Pipeline& pipeline() { return *pipeline_; }

  Phase phase(const FrameRequest& request, const Progress& progress);
  /// Every case that the settings ask for.
  std::vector<Case> cases(const FrameRequest& request, const Progress& progress);
  Case shownCase(const FrameRequest& request, const Progress& progress);
  /// Of the shown case, in the settings' phase.
  Row row(const FrameRequest& request, const Progress& progress);

  /// These are for pores, as the next three are for atoms. The space is that of the grid which the shown case has
  /// reached.
  PoreGrids& poreGrids(const FrameRequest& request, const Progress& progress);
  std::shared_ptr<const PoreSpace> poreSpace(const FrameRequest& request, const Progress& progress);
  std::shared_ptr<const PoreSolution> poreSolution(const FrameRequest& request, const Monitor& monitor);
  std::vector<std::shared_ptr<const PoreSolution>> poreSolutions(const FrameRequest& request, const Progress& progress);

  std::shared_ptr<const Structure> structure(const FrameRequest& request, const Progress& progress);
  std::shared_ptr<const AtomSolution> solution(const FrameRequest& request, const Monitor& monitor);
  std::vector<std::shared_ptr<const AtomSolution>> solutions(const FrameRequest& request, const Progress& progress);
  /// With the extrapolation of each pore result that has been checked.
  std::vector<Row> rows(const FrameRequest& request, const Progress& progress);
  /// Of the shown case. A grid check is kept for as long as its solution.
  CheckReport check(const FrameRequest& request, const Progress& progress);
  /// Solves the shown case from its start, for `monitor` to watch, even where the answer is cached.
  void replay(const FrameRequest& request, const Monitor& monitor);

  /// These two leave the cached stages of the shown frame alone.
  Row rowOfOtherFrame(const FrameRequest& request, const Progress& progress);
  std::vector<Row> rowsOfOtherFrame(const FrameRequest& request, const Progress& progress);

  /// The same pointer for as long as the stage behind it holds; likewise `solutionData`.
  std::shared_ptr<const StructureData> structureData(const FrameRequest& request,
                                                     const OptionalResults& optionalResults, const Progress& progress);
  /// Every atom of the frame without bonds: something to look at while the settings give no network.
  std::shared_ptr<const StructureData> bareStructureData(const FrameRequest& request, const Progress& progress);
  std::shared_ptr<const SolutionData> solutionData(const FrameRequest& request, const OptionalResults& optionalResults,
                                                   const Monitor& monitor);
  /// For pores, the two above follow the shown case from grid to grid. This moves on; false if there is no next.
  bool refine(const FrameRequest& request, const Progress& progress);
  /// Computes what `known` lacks.
  Details details(const FrameRequest& request, const OptionalResults& optionalResults, Details known,
                  const Progress& progress);

 private:
  Triple<bool> periodicAxes(const FrameRequest& request, const Progress& progress);
  /// The sample's atoms, wrapped into `cell`.
  std::shared_ptr<StructureData> atomsAlone(std::shared_ptr<const Sample> sample, const Cell& cell) const;
  std::shared_ptr<const StructureData> poreStructureData(const FrameRequest& request, const Progress& progress);
  std::shared_ptr<const SolutionData> poreSolutionData(const FrameRequest& request,
                                                       const OptionalResults& optionalResults, const Monitor& monitor);
  /// Null if that solution has not been checked.
  const CheckReport* gridCheckOf(const std::shared_ptr<const PoreSolution>& solved) const;
  Details poreDetails(const FrameRequest& request, const OptionalResults& optionalResults, Details known,
                      const Progress& progress);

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
  std::weak_ptr<const void> describedSolution_;  ///< A AtomSolution or a PoreSolution.
  std::shared_ptr<const SolutionData> solutionData_;
  std::unique_ptr<Pipeline> otherFrames_;
  std::vector<std::pair<std::weak_ptr<const PoreSolution>, CheckReport>> gridChecks_;
};

/// Reports progress, and does not watch the solver.
inline Monitor monitorOf(const Progress& progress) { return {progress, {}}; }

inline constexpr std::size_t kListedBottlenecks = 100;

}  // namespace meander
