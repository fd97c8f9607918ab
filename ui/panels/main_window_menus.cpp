// The main window's menus.
#include <QActionGroup>
#include <QFileInfo>
#include <QMenuBar>

#include "ui/panels/dialogs.hpp"
#include "ui/panels/drawer/drawer.hpp"
#include "ui/panels/edits.hpp"
#include "ui/panels/export/data_exports.hpp"
#include "ui/panels/export/figure_dialog.hpp"
#include "ui/panels/main_window.hpp"
#include "ui/panels/manual/manual.hpp"
#include "ui/panels/sidebar/sidebar.hpp"
#include "ui/panels/study/study_dialogs.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/render/view/scene_view.hpp"

namespace meander {
namespace {

constexpr std::chrono::milliseconds kSlowIteration{250};

}  // namespace

QAction* MainWindow::command(QMenu* menu, const QString& name, const QString& title, const QKeySequence& keys,
                             const QString& icon, const std::function<void()>& triggered) {
  auto* action = new QAction(icon.isEmpty() ? QIcon() : themedIcon(icon), title, this);
  action->setObjectName(name);
  action->setShortcut(keys);
  if (!keys.isEmpty())
    action->setToolTip(QString("%1 (%2)").arg(action->toolTip(), keys.toString(QKeySequence::NativeText)));
  if (triggered) connect(action, &QAction::triggered, this, triggered);
  menu->addAction(action);
  return action;
}

QAction* MainWindow::toggle(QMenu* menu, const QString& name, const QString& title, const QKeySequence& keys,
                            const QString& icon, const std::function<bool()>& on,
                            const std::function<void(bool)>& set) {
  QAction* action = command(menu, name, title, keys, icon, {});
  action->setCheckable(true);
  action->setIconVisibleInMenu(false);
  // From the state itself: the check mark follows it only in the next turn of the event loop.
  connect(action, &QAction::triggered, this, [action, on, set] {
    set(!on());
    action->setChecked(on());
  });
  commandUpdates_.emplace_back([action, on] { action->setChecked(on()); });
  return action;
}

void MainWindow::enableIf(QAction* action, const std::function<bool()>& condition) {
  commandUpdates_.emplace_back([action, condition] { action->setEnabled(condition()); });
}

void MainWindow::addFileMenu() {
  const auto isOpen = [this] { return workspace_.document.isOpen(); };
  QMenu* file = menuBar()->addMenu(tr("&File"));
  command(file, "open", tr("&Open…"), QKeySequence::Open, "open", [this] {
    whenSaved(
        [this] { askForFiles(this, tr("Open Samples or a Project"), std::bind_front(&MainWindow::openWords, this)); });
  });
  command(file, "openFolder", tr("Open &Folder…"), {}, {}, [this] {
    whenSaved([this] {
      askForFolder(this, tr("Open a Folder of Samples, Slices or Numbered Files"),
                   [this](const QString& path) { open({path.toStdString()}); });
    });
  });
  command(file, "openPattern", tr("Open &Pattern…"), {}, {}, [this] {
    whenSaved(
        [this] { askForPattern(this, workspace_.document.path(), std::bind_front(&MainWindow::openWords, this)); });
  });
  addRecentMenu(file);
  addExamplesMenu(file);
  file->addSeparator();
  addReloadCommands(file);
  file->addSeparator();
  const auto canSave = [this] { return workspace_.document.isOpen() && showsUsersWork(); };
  enableIf(command(file, "save", tr("&Save Project"), QKeySequence::Save, "save", [this] { saveProject(false); }),
           canSave);
  enableIf(command(file, "saveAs", tr("Save Project &As…"), tr("Ctrl+Shift+S"), {}, [this] { saveProject(true); }),
           canSave);
  file->addSeparator();
  const auto exporter = [this](bool movie) {
    return [this, movie] {
      timeline_->setPlaying(false);
      (new FigureDialog(this, workspace_, view_->camera(), movie))->open();
    };
  };
  enableIf(command(file, "exportFigure", tr("Export &Figure…"), tr("Ctrl+E"), "figure", exporter(false)), isOpen);
  enableIf(command(file, "exportMovie", tr("Export &Movie…"), tr("Ctrl+M"), "movie", exporter(true)), isOpen);
  QMenu* tables = file->addMenu(themedIcon("table"), tr("Export &Data"));
  enableIf(command(tables, "export_results", tr("&Results of This Frame…"), tr("Ctrl+Shift+E"), {},
                   [this] { askToExportRows(this, workspace_); }),
           isOpen);
  enableIf(command(tables, "export_all-frames", tr("Results of All &Frames…"), {}, {},
                   [this] { askToExportRowsOfAllFrames(this, workspace_); }),
           isOpen);
  for (const Output& output : outputCatalogue()) {
    QAction* action = command(tables, "export_" + qs(output.name), qs(output.title) + u'…', {}, {},
                              [this, &output] { askToExport(this, workspace_, output); });
    enableIf(action, isOpen);
    commandUpdates_.emplace_back(
        [this, action, &output] { action->setVisible(overlap(output.appliesTo, workspace_.document.subject())); });
  }
  QMenu* ofRun = file->addMenu(tr("Export Data of the &Whole Run"));
  commandUpdates_.emplace_back(
      [this, ofRun] { ofRun->menuAction()->setVisible(workspace_.document.frameCount() > 1); });
  for (const RunOutput& output : runOutputCatalogue()) {
    QAction* action = command(ofRun, "export_" + qs(output.name), qs(output.title) + u'…', {}, {},
                              [this, &output] { askToExport(this, workspace_, output); });
    commandUpdates_.emplace_back(
        [this, action, &output] { action->setVisible(overlap(output.appliesTo(), workspace_.document.subject())); });
  }
  file->addSeparator();
  command(file, "quit", tr("&Quit"), tr("Ctrl+Q"), {}, [this] { close(); });
}

void MainWindow::addExamplesMenu(QMenu* file) {
  QMenu* menu = file->addMenu(tr("E&xamples"));
  for (const Example example : kExamples) {
    command(menu, "example_" + QFileInfo(exampleFileName(example)).baseName(), exampleTitle(example), {}, {},
            [this, example] { whenSaved([this, example] { openSample({}, example); }); });
  }
}

void MainWindow::addEditMenu() {
  QMenu* edit = menuBar()->addMenu(tr("&Edit"));
  QUndoStack& history = workspace_.editor.history();
  QAction* undo = command(edit, "undo", tr("&Undo"), QKeySequence::Undo, "undo", [&history] { history.undo(); });
  QAction* redo = command(edit, "redo", tr("&Redo"), tr("Ctrl+Shift+Z"), "redo", [&history] { history.redo(); });
  redo->setShortcuts({tr("Ctrl+Shift+Z"), tr("Ctrl+Y")});
  commandUpdates_.emplace_back([this, undo, redo, &history] {
    undo->setEnabled(showsUsersWork() && history.canUndo());
    undo->setText(tr("&Undo %1").arg(history.undoText()).trimmed());
    redo->setEnabled(showsUsersWork() && history.canRedo());
    redo->setText(tr("&Redo %1").arg(history.redoText()).trimmed());
  });
  edit->addSeparator();
  const auto isOpen = [this] { return workspace_.document.isOpen(); };
  enableIf(command(edit, "copyMethods", tr("Copy &Methods Paragraph"), tr("Ctrl+Shift+M"), "copy",
                   [this] { copyMethods(workspace_); }),
           isOpen);
  enableIf(command(edit, "copyCommand", tr("Copy Command &Line"), tr("Ctrl+Shift+L"), {},
                   [this] { copyCommandLine(workspace_); }),
           isOpen);
  edit->addSeparator();
  enableIf(
      command(edit, "deselect", tr("&Deselect"), tr("Ctrl+Shift+A"), {}, [this] { workspace_.presenter.select({}); }),
      [this] { return !workspace_.presenter.selection().empty(); });
}

void MainWindow::addViewMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&View"));
  command(menu, "fit", tr("&Fit"), tr("Ctrl+F"), "fit", [this] { view_->fit(); });
  command(menu, "homeView", tr("From an &Angle"), tr("Alt+0"), "cube",
          [this] { view_->setCamera(render::homeCamera(view_->scene(), view_->camera().parallel)); });
  for (int axis = 0; axis < 3; ++axis) {
    const QChar name(axisName(axis));
    command(
        menu, QString("along_") + name, tr("Along &%1").arg(name), tr("Alt+%1").arg(axis + 1), QString("along-") + name,
        [this, axis] {
          // A second time, from the other end.
          const render::Camera now = view_->camera();
          view_->setCamera(render::axisCamera(axis, now.direction != render::axisCamera(axis).direction, now.parallel));
        });
  }
  toggle(
      menu, "parallel", tr("&Parallel Projection"), tr("Alt+P"), "parallel",
      [this] { return view_->camera().parallel; },
      [this](bool on) {
        render::Camera camera = view_->camera();
        camera.parallel = on;
        view_->setCamera(camera);
      });
  addCutCommands(menu);
  menu->addSeparator();
  menu->addActions(timeline_->commands());
  menu->addSeparator();
  toggle(
      menu, "showDrawer", tr("Plots and &Tables"), tr("Ctrl+T"), {}, [this] { return drawer_->isOpen(); },
      [this](bool on) { drawer_->setOpen(on); });
  toggle(
      menu, "showSidebar", tr("Side&bar"), tr("F9"), {}, [this] { return !sidebar_->isHidden(); },
      [this](bool on) { sidebar_->setVisible(on); });
  toggle(
      menu, "fullScreen", tr("F&ull Screen"), tr("F11"), {}, [this] { return isFullScreen(); },
      [this](bool on) { setWindowState(windowState().setFlag(Qt::WindowFullScreen, on)); });
  addThemeMenu(menu);
}

void MainWindow::addCutCommands(QMenu* view) {
  const Document& document = workspace_.document;
  const auto showsImage = [this] { return workspace_.presenter.parts().showsImage(); };
  enableIf(
      toggle(
          view, "slice", tr("&Slice"), tr("Ctrl+L"), "slice", [this] { return workspace_.viewOptions().slice.enabled; },
          [this](bool on) { editSliceEnabled(workspace_, on); }),
      std::not_fn(showsImage));
  QAction* image = toggle(view, "showImage", tr("The &Image Itself"), tr("Ctrl+I"), "planes", showsImage,
                          [this](bool on) { editImageShown(workspace_, on); });
  commandUpdates_.emplace_back(
      [image, &document] { image->setVisible(document.structure() && document.structure()->image); });
  const auto showBox = [this](bool on) {
    workspace_.editor.editViewOptions(tr("crop box"), [on](ViewOptions& next) { next.cropBox = on; });
  };
  enableIf(toggle(
               view, "showCropBox", tr("&Crop Box"), tr("Ctrl+B"), "crop",
               [this] { return workspace_.viewOptions().cropBox; }, showBox),
           [&document] { return document.isOpen(); });
}

void MainWindow::addThemeMenu(QMenu* view) {
  QMenu* menu = view->addMenu(tr("T&heme"));
  auto* group = new QActionGroup(this);
  const QStringList titles{tr("As the &System"), tr("&Light"), tr("&Dark")};
  for (int index = 0; index < titles.size(); ++index) {
    QAction* action = command(menu, QString("theme%1").arg(index), titles[index], {}, {}, [this, index] {
      applyTheme(static_cast<Theme>(index));
      showScene();
      emit workspace_.changed();
    });
    action->setCheckable(true);
    action->setChecked(savedTheme() == static_cast<Theme>(index));
    group->addAction(action);
  }
}

QList<QAction*> MainWindow::addSolveMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&Solve"));
  Document& document = workspace_.document;
  for (int axis = 0; axis < 3; ++axis) {
    const QChar name(axisName(axis));
    toggle(
        menu, QString("axis_") + name, tr("Axis &%1").arg(name), tr("Ctrl+%1").arg(axis + 1), {},
        [&document, axis] { return document.shown().axis == axis; },
        [this, axis](bool) { workspace_.editor.showCase({axis, workspace_.document.shown().boundary}); });
  }
  menu->addSeparator();
  const QList<QAction*> pacing{
      command(menu, "solveAgain", tr("Solve &Again"), tr("F5"), "again", [&document] { document.solveAgain(); }),
      toggle(
          menu, "pauseSolver", tr("&Pause"), tr("F6"), "pause", [&document] { return document.gate().paused(); },
          [&document](bool on) { document.setPaused(on); }),
      command(menu, "stepSolver", tr("&Step"), tr("F7"), "step", [&document] { document.stepSolver(); }),
      toggle(
          menu, "slowSolver", tr("S&lowly"), tr("F8"), "slow",
          [&document] { return document.gate().delay().count() > 0; },
          [&document](bool on) {
            document.setSolverDelay(on ? kSlowIteration : std::chrono::milliseconds(0));
            if (on && !document.solving()) document.solveAgain();
          })};
  pacing.front()->setIconText(tr("Again"));
  enableIf(command(menu, "cancel", tr("&Cancel"), tr("Ctrl+."), "close", [&document] { document.cancel(); }),
           [&document] { return document.busy(); });
  menu->addSeparator();
  enableIf(command(menu, "check", tr("Chec&k All Results"), tr("Ctrl+K"), "check",
                   [this] {
                     drawer_->setPage("check");
                     drawer_->setOpen(true);
                     workspace_.document.startCheck();
                   }),
           [&document] { return document.solution() != nullptr; });
  return pacing;
}

void MainWindow::addHelpMenu() {
  QMenu* menu = menuBar()->addMenu(tr("&Help"));
  menu->setObjectName("helpMenu");
  command(menu, "manual", tr("&Manual"), tr("F1"), {}, [this] {
    if (!showManual(this)) emit workspace_.failed(tr("The manual is not installed: share/doc/meander is missing"));
  });
  command(menu, "help", tr("Mouse and &Keys"), tr("Ctrl+F1"), {},
          [this] { showShortcuts(this, findChildren<QAction*>(Qt::FindDirectChildrenOnly) + timeline_->commands()); });
  command(menu, "about", tr("&About Meander"), {}, "info",
          [this] { showAbout(this, systemReport_ ? qs(systemReport_()) : QString(), *workspace_.document.backend()); });
}

}  // namespace meander
