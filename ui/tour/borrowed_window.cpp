#include "ui/tour/borrowed_window.hpp"

#include <QRegularExpression>

#include "ui/panels/drawer/drawer.hpp"
#include "ui/panels/sidebar/sidebar.hpp"
#include "ui/render/view/scene_view.hpp"

namespace meander::tour {

QList<QAbstractButton*> sectionHeaders(MainWindow& window) {
  return window.sidebar().findChildren<QAbstractButton*>(QRegularExpression("Header$"));
}

BorrowedWindow::BorrowedWindow(MainWindow& window) : window_(window) {
  Workspace& workspace = window.workspace();
  connect(&workspace, &Workspace::opened, this, [this] { returning_ = false; });
  connect(&workspace, &Workspace::changed, this, &BorrowedWindow::finishHandingBack);
  connect(&workspace.presenter, &Presenter::firstScene, this, [this] {
    if (!returning_) return;
    window_.view().setCamera(work_.camera);
    window_.workspace().presenter.select(work_.selection);
  });
}

bool BorrowedWindow::canBorrow() const {
  const Workspace& workspace = window_.workspace();
  const Document& document = workspace.document;
  const bool drawn = document.structure() && workspace.presenter.parts().structure == document.structure();
  return borrowed_ || (!document.opening() && (drawn || workspace.presenter.settled()));
}

void BorrowedWindow::borrow() {
  if (std::exchange(borrowed_, true)) return;
  Workspace& workspace = window_.workspace();
  Document& document = workspace.document;
  // What has not yet come back from the last tour is still as it was noted then.
  if (!std::exchange(returning_, false)) {
    const auto selection = workspace.presenter.selection();
    work_.frame = document.structure() ? document.structure()->frame : nullptr;
    work_.camera = window_.view().camera();
    work_.selection.assign(selection.begin(), selection.end());
    work_.checking = document.checking();
  }
  work_.source = document.source();
  work_.viewOptions = workspace.viewOptions();
  arrangement_ = {!window_.sidebar().isHidden(), window_.drawer().isOpen(), window_.drawer().pageName(), {},
                  document.solvesAllFrames(),    document.gate().paused(),  document.gate().delay()};
  for (const auto* header : sectionHeaders(window_))
    arrangement_.openSections[header->objectName()] = header->isChecked();
  for (auto* tab : window_.sidebar().findChildren<QAbstractButton*>(QRegularExpression("^sidebarTab"))) {
    if (tab->isChecked()) arrangement_.sidebarTab = tab;
  }

  workspace.editor.setRecording(false);
  workspace.setHeldInputs({document.path(), document.settings().bulkFile, document.settings().scan.mask});
}

void BorrowedWindow::handBack() {
  if (!std::exchange(borrowed_, false)) return;
  Workspace& workspace = window_.workspace();
  Document& document = workspace.document;
  if (work_.source.openFile) {
    document.adopt(work_.source, [&] {
      workspace.editor.editViewOptions({}, [this](ViewOptions& viewOptions) { viewOptions = work_.viewOptions; });
    });
    window_.view().setCamera(work_.camera);
    returning_ = true;
  }
  work_.source = {};
  workspace.editor.setRecording(true);
  workspace.setHeldInputs({});
  document.setSolvesAllFrames(arrangement_.solvesAllFrames);
  document.setSolverDelay(arrangement_.solverDelay);
  document.setPaused(arrangement_.paused);

  for (auto* header : sectionHeaders(window_)) header->setChecked(arrangement_.openSections[header->objectName()]);
  if (arrangement_.sidebarTab != nullptr) arrangement_.sidebarTab->click();
  window_.sidebar().setVisible(arrangement_.sidebarShown);
  window_.drawer().setPage(arrangement_.drawerPage);
  window_.drawer().setOpen(arrangement_.drawerOpen);
}

void BorrowedWindow::finishHandingBack() {
  if (!returning_ || !window_.workspace().presenter.settled()) return;
  returning_ = false;
  if (work_.checking) window_.workspace().document.startCheck();
  work_ = {};
}

}  // namespace meander::tour
