#pragma once

#include "ui/panels/state/workspace.hpp"
#include "ui/panels/study/study_view.hpp"

namespace meander {

/// For an Opening: that frame, or the last where a run has been started again and is shorter than it was.
std::function<std::size_t(Trajectory&, const Progress&)> nearestFrame(std::size_t frame);

/// The samples of a window. The workspace holds the shown one; each other one is only what a project would say of it,
/// so that memory does not grow with their number. Changes are told through `Workspace::changed`.
class Study : public QObject {
  Q_OBJECT

 public:
  struct Sample {
    int id = 0;  ///< Never given twice.
    Project saved;
    QString title;  ///< No other sample has it.
  };

  /// `camera` gives the view's.
  Study(Workspace& workspace, std::function<render::Camera()> camera);

  /// Replaces the study by a project, or by the samples among `opening.path` and `more`: files, folders and patterns.
  /// It stays as it is unless one of them opens. Throws what `opening.adjust` throws.
  void open(const Opening& opening, const std::vector<std::string>& more = {});
  /// Replaces the study by one that was never saved as it is. `projectPath` is where it is saved to, or empty.
  void restore(const StudyProject& project, const std::string& projectPath, const std::function<void()>& then);
  /// Keeps the samples that there are, and shows the first new one. A project adds its samples.
  void add(const std::vector<std::string>& words);
  /// `then` runs once it is the shown one.
  void show(int id, const std::function<void()>& then = {});
  /// The sample so many places on, around the ends.
  void showNext(int places);
  /// Null for none.
  void showBeside(const Sample* sample);

  /// The last sample stays.
  void remove(int id);
  /// Without a name, it takes its file's again.
  void rename(int id, const QString& name);
  /// Of a sample that is not the shown one.
  void setFrame(int id, std::size_t frame);

  /// These concern the shown sample.
  void duplicate();
  /// Makes a sample of each file of a series.
  void split();
  /// Gives every sample its settings. How a file is read goes only to files with the same suffix, and a topology only
  /// to those that `lacksTopology`.
  void applySettingsToAll(const std::function<bool(const Sample&)>& lacksTopology);
  /// Whether that would change the sample's settings.
  bool hasOtherSettings(const Sample& sample) const;

  /// Takes back the last removal, or the last settings for all.
  void undo();
  /// It completes "Undo …", or is empty.
  const QString& undoName() const { return undoName_; }

  /// None until a file has been opened.
  const std::vector<Sample>& samples() const { return samples_; }
  /// These are null where there is none.
  const Sample* find(int id) const;
  const Sample* shown() const { return find(shown_); }
  const Sample* beside() const { return find(beside_); }
  const TableOptions& tableOptions() const { return tableOptions_; }
  void setTableOptions(const TableOptions& options);

  /// As it would be saved now.
  StudyProject project();
  /// Throws WriteError.
  void save(const std::string& path);
  bool hasUnsavedWork() const { return changed_ || workspace.hasUnsavedWork(); }
  /// Whether that goes beyond the shown sample.
  bool hasUnsavedSamples() const { return changed_; }
  /// False while a guide has borrowed the workspace, which then shows none of the samples.
  bool ownsWorkspace() const { return workspace.editor.recording(); }

  Workspace& workspace;

 signals:
  /// Another study has been opened.
  void replaced();
  /// Several files have been opened or added at once.
  void gathered();

 private:
  Sample* editable(int id);
  /// Notes the shown sample's state.
  void capture();
  void giveTitles();
  /// Before `place`. Returns the first one's id.
  int insert(std::size_t place, const std::vector<Project>& more);
  std::size_t placeOf(int id) const;
  void markChanged();
  Settings withShownSettings(const Sample& sample, bool withTopology) const;
  /// `then` runs once that sample is the shown one. If it is not in the study, it then joins it.
  void switchTo(const Sample& sample, const std::function<void()>& then);

  /// Opens the shown one of `project`, or else the first that can be opened.
  void openFirst(const Opening& opening, const StudyProject& project, const std::function<void()>& then);
  void replaceBy(const StudyProject& project, std::size_t shown);
  void followOpening();

  std::function<render::Camera()> camera_;
  std::vector<Sample> samples_;
  int lastId_ = 0;
  int shown_ = 0;
  int wanted_ = 0;  ///< The sample that was last asked for.
  int beside_ = 0;
  TableOptions tableOptions_;
  bool changed_ = false;
  bool drawn_ = false;  ///< The view's camera is the shown sample's.
  /// Set while the workspace turns to a file at the study's request; it runs when that is open.
  std::optional<std::function<void()>> whenOpened_;
  QString undoName_;
  std::function<void()> undo_;
};

}  // namespace meander
