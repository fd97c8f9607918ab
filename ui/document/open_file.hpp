#pragma once

#include "core/api/analyzer.hpp"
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

/// The window's file, and what the view needs of its results. It belongs on the worker thread. Calls throw Error or
/// Cancelled.
class OpenFile {
 public:
  OpenFile(const std::shared_ptr<BackendSwitch>& backends, std::string path);

  const std::string& path() const { return path_; }
  /// Opens the file again when `read` has changed.
  const std::shared_ptr<Trajectory>& trajectory(const ReadSettings& read, const Progress& progress);
  std::shared_ptr<const Frame> frame(const FrameRequest& request, const Progress& progress);
  /// At the request's frame and settings.
  Analyzer& analyzer(const FrameRequest& request, const Progress& progress);
  /// `Analyzer::forEachFrame` from the request's frame on, with an analyzer that leaves the shown frame's results
  /// alone.
  void forEachFrame(const FrameRequest& request, const Progress& progress, const std::function<void(Analyzer&)>& work,
                    const std::function<void(std::size_t frame, const std::string& failure)>& finished);

  Case shownCase(const FrameRequest& request, const Progress& progress);
  /// Solves the shown case from its start, for `monitor` to watch, even where the answer is cached.
  void replay(const FrameRequest& request, const Monitor& monitor);

  /// The same pointer for as long as the stage behind it holds; likewise `solutionData`.
  std::shared_ptr<const StructureData> structureData(const FrameRequest& request,
                                                     const OptionalResults& optionalResults, const Progress& progress);
  /// Every atom of the frame without bonds: something to look at while the settings give no network.
  std::shared_ptr<const StructureData> bareStructureData(const FrameRequest& request, const Progress& progress);
  std::shared_ptr<const SolutionData> solutionData(const FrameRequest& request, const OptionalResults& optionalResults,
                                                   const Monitor& monitor);
  /// For pores, the two above follow the shown case from grid to grid. This moves on; false if there is no next.
  bool refine(const FrameRequest& request, const Progress& progress);

 private:
  /// The sample's atoms, wrapped into `cell`.
  std::shared_ptr<StructureData> atomsAlone(std::shared_ptr<const Sample> sample, const Cell& cell) const;

  /// These take the shown case of the frame that the analyzer is at.
  std::shared_ptr<const StructureData> networkData(const OptionalResults& optionalResults, const Progress& progress);
  std::shared_ptr<const StructureData> poreData(Case which, const Progress& progress);
  std::shared_ptr<const SolutionData> atomSolutionData(Case which, const OptionalResults& optionalResults,
                                                       const Monitor& monitor);
  std::shared_ptr<const SolutionData> poreSolutionData(Case which, const OptionalResults& optionalResults,
                                                       const Monitor& monitor);

  std::string path_;
  ReadSettings read_;
  std::shared_ptr<Trajectory> trajectory_;
  std::shared_ptr<const Frame> frame_;
  Analyzer analyzer_;
  Analyzer otherFrames_;
  std::weak_ptr<const PoreGeometry> describedSolid_;
  std::weak_ptr<const void> describedStructure_;  ///< A Structure or a PoreSpace.
  std::shared_ptr<const StructureData> structureData_;
  std::weak_ptr<const Solution> describedSolution_;
  std::shared_ptr<const SolutionData> solutionData_;
};

/// Reports progress, and does not watch the solver.
inline Monitor monitorOf(const Progress& progress) { return {progress, {}}; }

}  // namespace meander
