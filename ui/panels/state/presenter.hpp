#pragma once

#include "ui/panels/state/editor.hpp"
#include "ui/panels/state/image_scene.hpp"
#include "ui/panels/state/scene_parts.hpp"

namespace meander {

/// Turns the document and the look into a scene. The heavy parts are made on a thread of its own, so that colours,
/// masks and slices still answer while the solver is busy or paused.
class Presenter : public QObject {
  Q_OBJECT

 public:
  Presenter(Document& document, Editor& editor);

  const render::Scene& scene() const { return scene_; }
  /// What the scene shows, which may lag the document. Atoms are numbered as in its structure.
  const SceneParts& parts() const { return parts_; }
  /// The voxels of the file's image that the scene spans, while it has slices.
  const VoxelBox& imageRegion() const { return imageScene_.region(); }
  /// True once the scene shows all that the document has or will have for the shown case.
  bool settled() const;
  /// How many fields of unfinished solves have been shown.
  int liveFrames() const { return liveFrames_; }

  /// Nodes, or voxels. They stay selected for as long as the sample and its grid do.
  void select(std::vector<std::int32_t> nodes);
  std::span<const std::int32_t> selection() const;
  /// Asks for results that no look draws, but a table or a plot shows.
  void requestResults(const OptionalResults& optionalResults);

  /// For the file that is being adopted: once its rows are known, turns to a case with a path, unless another case has
  /// been chosen by then.
  void seekPath();

 signals:
  void changed();
  void failed(const QString& message);
  /// A newly opened file is about to be shown.
  void firstScene(const meander::render::Scene& scene);

 private:
  void followViewOptions();
  void followDocument();
  void followUnsolved();
  void followRows();
  void prepare();
  void accept(const SceneParts& parts);
  void compose();
  render::Scene sceneOfParts();
  /// Keeps colours in the scene while the solve has not ended.
  void followSolve(const render::Scene& before);
  bool showsLive() const;

  Document& document_;
  Editor& editor_;
  SceneParts wanted_;
  SceneParts parts_;
  ImageScene imageScene_;
  render::Scene scene_;
  render::SharedArray<std::int32_t> selection_;
  std::map<QString, Statistics> lastStatistics_;  ///< By field: the colour range of its live frames.
  OptionalResults resultsForPanels_;
  /// Set while that file still shows the case that it opened with, and a better one may turn up.
  std::weak_ptr<const OpenFile> seeksPathIn_;
  Case openedWith_;
  bool hasNoPath_ = false;  ///< In any of the rows.
  bool awaitsFirstScene_ = false;
  int liveFrames_ = 0;
  QTimer nextTurn_;  ///< Judges the document only once a change has run its course.
  QTimer patience_;  ///< While it runs, the last solution stays in view, so that quick solves do not flicker.
  bool solutionMissing_ = false;
  JobRunner runner_;
};

}  // namespace meander
