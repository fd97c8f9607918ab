// How the main window opens, saves and lets go of the user's work.
#include <QCloseEvent>
#include <QFileInfo>
#include <QMessageBox>
#include <QMimeData>
#include <QStatusBar>

#include "ui/panels/banner.hpp"
#include "ui/panels/dialogs.hpp"
#include "ui/panels/main_window.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/render/scene_view.hpp"

namespace meander {
namespace {

/// Accepts a local file, as a copy so that its source leaves it in place. Returns its path, or nothing.
std::string acceptFile(QDropEvent& event) {
  const QString path = event.mimeData()->urls().value(0).toLocalFile();
  event.setDropAction(Qt::CopyAction);
  event.setAccepted(!path.isEmpty());
  return path.toStdString();
}

}  // namespace

void MainWindow::reclaim() {
  if (showsUsersWork()) return;
  emit reclaimed();
  refresh();
}

void MainWindow::open(const Opening& opening) {
  reclaim();
  workspace_.open(opening);
}

void MainWindow::openSample(Opening opening, Example example) {
  try {
    opening.path = builtInSample(example);
  } catch (const Error& error) {
    return banner_->display(qs(error.what()));
  }
  open(opening);
}

void MainWindow::showOpenFailure(const Opening& opening, const OpenFailure& failure) {
  const auto ask = [this, opening, failure] { askForReadOptions(this, workspace_, opening, failure); };
  if (failure.unnamed) return ask();
  const QFileInfo file(qs(opening.path));
  const bool mayHelp = file.isFile() && file.size() > 0 && file.suffix() != "meander";
  banner_->display(failure.message, tr("Reading options…"), mayHelp ? std::function(ask) : nullptr);
}

void MainWindow::saveProject(bool asNew, const std::function<void()>& then) {
  const auto save = [this, then](const QString& path) {
    if (workspace_.write(path, [&] { workspace_.saveProject(path.toStdString(), view_->camera()); }) && then) then();
  };
  if (!asNew && !workspace_.projectPath().empty()) return save(qs(workspace_.projectPath()));
  askToSave(this, tr("Save Project"), workspace_.suggestedName({}), {tr("Meander project (*.meander)")}, save);
}

void MainWindow::whenSaved(const std::function<void()>& proceed) {
  reclaim();
  if (!isWindowModified()) return proceed();
  auto* question = new QMessageBox(QMessageBox::Question, "Meander", tr("Save the changes to this project?"),
                                   QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, this);
  question->setAttribute(Qt::WA_DeleteOnClose);
  connect(question, &QMessageBox::finished, this, [this, proceed](int answer) {
    if (answer == QMessageBox::Save) saveProject(false, proceed);
    if (answer == QMessageBox::Discard) proceed();
  });
  question->open();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->ignore();
  reclaim();
  if (workspace_.document.hasTasks()) {
    closesAfterExports_ = true;
    workspace_.document.setPaused(false);
    statusBar()->showMessage(tr("Closing once the export has finished…"));
  } else if (isWindowModified() && !mayClose_) {
    closesAfterExports_ = false;
    whenSaved([this] { mayClose_ = true, close(); });
  } else {
    closesAfterExports_ = false;
    workspace_.document.cancel();
    saveLayout();
    event->accept();
  }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) { acceptFile(*event); }

void MainWindow::dropEvent(QDropEvent* event) {
  if (const std::string path = acceptFile(*event); !path.empty()) whenSaved([this, path] { open({path}); });
}

}  // namespace meander
