#pragma once

#include "core/api/analyzer.hpp"
#include "ui/document/file_stamp.hpp"
#include "ui/document/results.hpp"

namespace meander {

/// All that a job needs to know of the document.
struct FrameRequest {
  std::size_t frame = 0;
  Settings settings;
  Case shown;
  std::optional<double> label;  ///< The one to show, where each label of a volume is analysed by itself.
};

/// What the user has yet to say about a file.
enum class PendingChoice {
  None,
  Threshold,  ///< For a greyscale image.
  Label,      ///< Among several; until then each is analysed by itself.
};

/// `preferred` if it is one of `separateLabels`, else the first. Empty if there are none.
std::optional<double> nearestLabel(std::optional<double> preferred, std::span<const double> separateLabels);
/// With that label as the one that conducts; unchanged without one.
Settings withLabel(Settings settings, std::optional<double> label);

/// `preferred`, or the nearest case that the settings ask for and the cell allows.
Case nearestCase(Case preferred, const Settings& settings, const Triple<bool>& periodic);

/// The window's file, and what the view needs of its results. It belongs on the worker thread. Calls throw Error or
/// Cancelled.
class OpenFile {
 public:
  /// `path` and `files` are as in a Project.
  OpenFile(const std::shared_ptr<BackendSwitch>& backends, std::string path, std::vector<std::string> files = {});

  /// These four never change, and may be called on any thread.
  const std::string& path() const { return path_; }
  const std::vector<std::string>& files() const { return files_; }
  std::vector<std::string> words() const { return files_.empty() ? std::vector{path_} : files_; }
  /// Of the files as they were just before they were first read.
  const FileStamp& stamp() const { return stamp_; }

  /// Opens the file again when `read` has changed.
  const std::shared_ptr<Trajectory>& trajectory(const ReadSettings& read, const Progress& progress);
  std::shared_ptr<const Frame> frame(const FrameRequest& request, const Progress& progress);
  /// At the request's frame and settings, and with the shown label chosen.
  Analyzer& analyzer(const FrameRequest& request, const Progress& progress);
  /// At the request's frame and settings as they are, and so for every label. It leaves the shown results alone.
  Analyzer& analyzerOfAllLabels(const FrameRequest& request, const Progress& progress);
  /// `Analyzer::forEachFrame` from the request's frame on, with an analyzer that leaves the shown frame's results
  /// alone.
  void forEachFrame(const FrameRequest& request, const Progress& progress, const std::function<void(Analyzer&)>& work,
                    const std::function<void(std::size_t frame, const std::string& failure)>& finished);

  PendingChoice pendingChoice(const FrameRequest& request, const Progress& progress);
  Case shownCase(const FrameRequest& request, const Progress& progress);
  /// Solves the shown case from its start, for `monitor` to watch, even where the answer is cached.
  void replay(const FrameRequest& request, const Monitor& monitor);

  /// The same pointer for as long as the stage behind it holds; likewise `solutionData`.
  std::shared_ptr<const StructureData> structureData(const FrameRequest& request,
                                                     const OptionalResults& optionalResults, const Progress& progress);
  /// Every atom of the frame without bonds, or its image alone: something to look at while the settings give no result.
  std::shared_ptr<const StructureData> bareStructureData(const FrameRequest& request, const Progress& progress);
  std::shared_ptr<const SolutionData> solutionData(const FrameRequest& request, const OptionalResults& optionalResults,
                                                   const Monitor& monitor);
  /// For pores, the two above follow the shown case from grid to grid. This moves on; false if there is no next.
  bool refine(const FrameRequest& request, const Progress& progress);

 private:
  /// The sample's atoms, wrapped into `cell`, and the image of `scan`, which is null for atoms.
  std::shared_ptr<StructureData> atomsAlone(std::shared_ptr<const Sample> sample, const Cell& cell,
                                            const std::shared_ptr<const Scan>& scan, const Progress& progress);

  /// These take the shown case of the frame that the analyzer is at.
  std::shared_ptr<const StructureData> networkData(const OptionalResults& optionalResults, const Progress& progress);
  std::shared_ptr<const StructureData> poreData(Case which, const OptionalResults& optionalResults,
                                                const Progress& progress);
  std::shared_ptr<const SolutionData> atomSolutionData(Case which, const OptionalResults& optionalResults,
                                                       const Monitor& monitor);
  std::shared_ptr<const SolutionData> poreSolutionData(Case which, const OptionalResults& optionalResults,
                                                       const Monitor& monitor);

  /// Under the request's crop and mask, or without them where they do not fit. Null for atoms.
  std::shared_ptr<const Scan> scanToShow(const FrameRequest& request, const Progress& progress);

  std::string path_;
  std::vector<std::string> files_;
  FileStamp stamp_;
  ReadSettings read_;
  std::shared_ptr<Trajectory> trajectory_;
  std::shared_ptr<const Frame> frame_;
  Analyzer analyzer_;
  Analyzer otherFrames_;                ///< And other labels.
  std::vector<double> separateLabels_;  ///< Under the settings that `analyzer` was last given.
  std::shared_ptr<const ImageData> imageData_;
  std::weak_ptr<const PoreGeometry> describedSolid_;
  std::weak_ptr<const void> describedStructure_;  ///< A Structure or a PoreSpace.
  std::shared_ptr<const StructureData> structureData_;
  std::weak_ptr<const Solution> describedSolution_;
  std::shared_ptr<const SolutionData> solutionData_;
};

/// Reports progress, and does not watch the solver.
inline Monitor monitorOf(const Progress& progress) { return {progress, {}}; }

}  // namespace meander
