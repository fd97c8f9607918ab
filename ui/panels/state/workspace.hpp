#pragma once

#include "core/output/project.hpp"
#include "ui/panels/state/presenter.hpp"
#include "ui/panels/state/view_state.hpp"

namespace meander {

/// A file to open, and what the command line says over the defaults or over a project's own choices.
struct Opening {
  std::string path;  ///< Of a data file or a project.
  /// Throws UsageError.
  std::function<void(Settings&)> adjust;
  std::function<std::size_t(Trajectory&, const Progress&)> startFrame;
  std::optional<QString> field;
  /// As it was left, or saved in the project `path`, which is then not read.
  std::optional<Project> sample;
  /// It is another sample of the same study: the project stays, and no work is lost.
  bool switches = false;
  /// Runs once the file has been read, just before it takes the place of what is open.
  std::function<void()> onReplace;
};

/// All the state behind a window, without its widgets.
class Workspace : public QObject {
  Q_OBJECT

 public:
  explicit Workspace(std::shared_ptr<Backend> backend);

  /// Ends in `opened` or `openFailed`. Throws what `opening.adjust` throws.
  void open(const Opening& opening);
  /// It is asked if the settings or the look were changed while another file was being read.
  void setLateConfirmation(Confirmation confirm) { confirmLate_ = std::move(confirm); }
  /// The open sample, as a project holds it.
  Project sample(const std::optional<render::Camera>& camera) const;
  /// The open sample takes the place of the shown one in `study`, but for its name. Throws WriteError.
  void saveProject(const std::string& path, const render::Camera& camera, StudyProject study = {{Project{}}});
  /// Empty unless a project was opened or saved.
  const std::string& projectPath() const { return projectPath_; }
  void setProjectPath(std::string path) { projectPath_ = std::move(path); }
  /// Changed settings or look, or a finished check, that no project holds. The frame and the camera do not count.
  bool hasUnsavedWork() const;
  /// Where a newly opened file is first seen from.
  render::Camera startCamera(const render::Scene& scene) const;
  /// Throws WriteError if writing `path` would destroy what is being analysed.
  void refuseToOverwriteInput(const std::string& path) const;
  /// Files that count as input too, while their analysis is set aside.
  void setHeldInputs(std::vector<std::string> paths) { heldInputs_ = std::move(paths); }
  /// Lists the files of the study's samples, which count as input too.
  void setStudyInputs(std::function<std::vector<std::string>()> list) { studyInputs_ = std::move(list); }

  /// Runs `writer`, and tells the user how it went.
  bool write(const QString& path, const std::function<void()>& writer);
  /// Likewise, on the worker thread.
  void writeLater(const QString& path, Document::Task writer);
  /// For a file to save, such as "gold-potential": the open file's name without suffixes, then `what`.
  QString suggestedName(const QString& what) const;

  const Settings& settings() const { return document.settings(); }
  const ViewOptions& viewOptions() const { return editor.viewOptions(); }
  /// Has `changed` come in the next turn of the event loop.
  void tellPanels();
  /// True when no work is left and every panel has been told.
  bool idle() const { return !document.busy() && presenter.settled() && !nextTurn_.isActive(); }

  /// A repaint of the panels holds up the next picture, so in a drag they wait for that picture, or for this long.
  static constexpr std::chrono::milliseconds kPanelDelayInDrag{120};

  Document document;
  Editor editor;
  Presenter presenter;

 signals:
  /// Something that a panel may show has changed; at most once in a turn of the event loop.
  void changed();
  /// `path` is empty for another sample of the same study.
  void opened(const QString& path);
  /// The file that was just opened is a greyscale image, and the settings do not segment it.
  void thresholdNeeded();
  void projectSaved(const QString& path);
  void openFailed(const meander::Opening& opening, const meander::OpenFailure& failure);
  /// Something that the user asked for has failed.
  void failed(const QString& message);
  /// Something has been done, such as a file saved.
  void announced(const QString& message);

 private:
  std::string projectPath_;
  Confirmation confirmLate_;
  std::vector<std::string> heldInputs_;
  std::function<std::vector<std::string>()> studyInputs_;
  std::optional<render::Camera> savedCamera_;
  QTimer nextTurn_;
};

}  // namespace meander
