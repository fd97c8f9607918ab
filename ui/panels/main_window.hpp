#pragma once

#include <QMainWindow>

#include "ui/document/built_in_sample.hpp"
#include "ui/document/follower.hpp"
#include "ui/panels/study/study_results.hpp"

class QSplitter;

namespace meander {

namespace render {
class SceneView;
}

class Banner;
class Comparison;
class Drawer;
class OfferBar;
class Sidebar;
class Timeline;

/// One big view, a column of results and settings beside it, and plots and tables below it.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// `fallbackReason` says why `backend` is not the GPU, or is empty.
  explicit MainWindow(const std::shared_ptr<Backend>& backend, const QString& fallbackReason = {});
  ~MainWindow() override;

  /// A failure is shown in the window, which keeps what it had. As `Study::open`.
  void open(const Opening& opening, const std::vector<std::string>& more = {});
  /// With `opening`'s path set to a built-in sample.
  void openSample(Opening opening = {}, Example example = Example::StretchedGold);

  /// What Help → About says of the machine, besides its graphics.
  void setSystemReport(std::function<std::string()> report) { systemReport_ = std::move(report); }

  Workspace& workspace() { return workspace_; }
  Study& study() { return study_; }
  Follower& follower() { return follower_; }
  render::SceneView& view() { return *view_; }
  Drawer& drawer() { return *drawer_; }
  Sidebar& sidebar() { return *sidebar_; }

  /// `filter` has the last word on each scene before it is shown. It may be empty.
  void setSceneFilter(std::function<void(render::Scene&)> filter);
  void showScene();
  /// Runs `proceed` at once, or once the user has decided about their unsaved work.
  void whenSaved(const std::function<void()>& proceed);
  /// Whether the shown samples are reloaded when their files change. It ends when another study is opened.
  void setFollowing(bool following);
  /// Above the view.
  OfferBar* addOfferBar(const QString& name);
  /// True when no work is left, for any sample.
  bool idle() const;

 signals:
  /// The user turns to another file or closes the window: a guide that has borrowed it must hand it back now.
  void reclaimed();

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  // main_window.cpp
  void layOut();
  void connectView();
  void refresh();
  /// False while a guide has borrowed the workspace.
  bool showsUsersWork() const { return workspace_.editor.recording(); }
  void restoreLayout();
  void saveLayout() const;

  // main_window_files.cpp
  void reclaim();
  void addRecentMenu(QMenu* file);
  void showOpenFailure(const Opening& opening, const OpenFailure& failure);
  /// `then` runs once the project has been saved.
  void saveProject(bool asNew, const std::function<void()>& then = {});
  void openWords(const std::vector<std::string>& words);

  // main_window_study.cpp
  void addStudyMenu();
  void addReloadCommands(QMenu* file);
  void connectStudy();
  void addSamples(const std::vector<std::string>& words);
  void showStudyPage();
  /// If the file that has just been opened is one of several numbered ones.
  void offerSeries(OfferBar& bar);
  bool mayReload() const;

  // main_window_menus.cpp
  QAction* command(QMenu* menu, const QString& name, const QString& title, const QKeySequence& keys,
                   const QString& icon, const std::function<void()>& triggered);
  /// `on` is read again after every change.
  QAction* toggle(QMenu* menu, const QString& name, const QString& title, const QKeySequence& keys, const QString& icon,
                  const std::function<bool()>& on, const std::function<void(bool)>& set);
  void enableIf(QAction* action, const std::function<bool()>& condition);
  void addFileMenu();
  void addExamplesMenu(QMenu* file);
  void addEditMenu();
  void addViewMenu();
  void addCutCommands(QMenu* view);
  void addThemeMenu(QMenu* view);
  /// Returns the commands that pace the solver.
  QList<QAction*> addSolveMenu();
  void addHelpMenu();

  // main_window_tool_bar.cpp
  void addTools();

  Workspace workspace_;
  Study study_;
  StudyResults results_{study_};
  Follower follower_{workspace_.document, [this] { return mayReload(); }};
  std::function<std::string()> systemReport_;
  render::SceneView* view_;
  Comparison* comparison_;
  Banner* banner_;
  Timeline* timeline_;
  Sidebar* sidebar_;
  Drawer* drawer_ = nullptr;
  QSplitter* columns_;
  QSplitter* rows_;
  int drawerHeight_ = 250;
  bool mayClose_ = false;
  bool closesAfterExports_ = false;
  std::vector<std::function<void()>> commandUpdates_;
  std::function<void(render::Scene&)> sceneFilter_;
};

}  // namespace meander
