#include "ui/panels/main_window.hpp"

#include <QApplication>
#include <QDialog>
#include <QFileInfo>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStyleHints>

#include "ui/panels/banner.hpp"
#include "ui/panels/drawer/drawer.hpp"
#include "ui/panels/edits.hpp"
#include "ui/panels/inspector.hpp"
#include "ui/panels/status_bar.hpp"
#include "ui/panels/study/comparison.hpp"
#include "ui/panels/study/sample_bar.hpp"
#include "ui/panels/timeline.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/render/view/figure.hpp"

namespace meander {

MainWindow::MainWindow(const std::shared_ptr<Backend>& backend, const QString& fallbackReason)
    : workspace_(backend), study_(workspace_, [this] { return view_->camera(); }) {
  applyTheme(savedTheme());
  setWindowIcon(QIcon(":/icons/meander.svg"));
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);
  view_ = new render::SceneView;
  view_->setBackend(backend);
  comparison_ = new Comparison(study_, *view_);
  banner_ = new Banner;
  timeline_ = new Timeline(workspace_);
  sidebar_ = new Sidebar(workspace_);
  addFileMenu();
  addEditMenu();
  addViewMenu();
  drawer_ = new Drawer(workspace_, addSolveMenu(), [this](const Vec3& target) { view_->flyTo(target); });
  addStudyMenu();
  addHelpMenu();
  addTools();
  layOut();
  setStatusBar(new StatusBar(workspace_, *view_, *sidebar_, fallbackReason));
  connectView();
  connectStudy();

  workspace_.setLateConfirmation(std::bind_front(&MainWindow::whenSaved, this));
  connect(&workspace_, &Workspace::changed, this, &MainWindow::refresh);
  connect(&workspace_, &Workspace::opened, banner_, &QWidget::hide);
  connect(&workspace_, &Workspace::thresholdNeeded, this, [this] {
    drawer_->setPage("histogram");
    drawer_->setOpen(true);
  });
  connect(&workspace_, &Workspace::openFailed, this, &MainWindow::showOpenFailure);
  connect(&workspace_, &Workspace::failed, this, [this](const QString& message) {
    closesAfterExports_ = false;
    banner_->display(message);
  });
  connect(&workspace_.document, &Document::fellBack, this, [this](const QString& reason) {
    banner_->display(tr("Meander goes on with the CPU, and nothing is lost: %1.").arg(reason));
  });
  connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, [this] {
    applyTheme(savedTheme());
    showScene();
  });
  restoreLayout();
  showScene();
  emit workspace_.changed();
}

MainWindow::~MainWindow() {
  // The widgets refer to the workspace, so they go first.
  workspace_.disconnect();
  workspace_.presenter.disconnect();
  qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
  delete statusBar();
  delete comparison_;
  delete centralWidget();
}

void MainWindow::layOut() {
  auto* centre = new QWidget;
  auto* stack = new QVBoxLayout(centre);
  stack->setContentsMargins({});
  stack->setSpacing(0);
  auto* viewport = new QWidget;
  (new QVBoxLayout(viewport))->addWidget(view_);
  viewport->layout()->setContentsMargins({});
  new Inspector(workspace_, viewport);
  stack->addWidget(banner_);
  stack->addWidget(new SampleBar(study_, *comparison_, *this));
  auto* views = new QHBoxLayout;
  views->setSpacing(1);
  views->addWidget(viewport, 1);
  views->addWidget(comparison_, 1);
  stack->addLayout(views, 1);
  stack->addWidget(timeline_);

  const auto split = [](Qt::Orientation orientation, QWidget* growing, QWidget* steady) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(growing);
    splitter->addWidget(steady);
    splitter->setStretchFactor(0, 1);
    return splitter;
  };
  rows_ = split(Qt::Vertical, centre, drawer_);
  columns_ = split(Qt::Horizontal, rows_, sidebar_);
  setCentralWidget(columns_);
  connect(rows_, &QSplitter::splitterMoved, this, [this] {
    if (drawer_->isOpen()) drawerHeight_ = drawer_->height();
  });
  connect(drawer_, &Drawer::openChanged, this, [this](bool open) {
    const int height = open ? drawerHeight_ : 0;
    rows_->setSizes({std::max(1, rows_->height() - height), height});
    refresh();
  });
  view_->setFocus();
}

void MainWindow::connectView() {
  Presenter& presenter = workspace_.presenter;
  connect(&presenter, &Presenter::changed, this, &MainWindow::showScene);
  connect(&presenter, &Presenter::firstScene, this,
          [this](const render::Scene& scene) { view_->setCamera(workspace_.startCamera(scene)); });
  connect(view_, &render::SceneView::atomClicked, this,
          [this, &presenter](std::int32_t atom, Qt::KeyboardModifiers modifiers) {
            // A filter may show other atoms than the document's.
            if (view_->scene().geometry != presenter.scene().geometry) return;
            std::vector<std::int32_t> nodes;
            if (modifiers.testFlag(Qt::ControlModifier))
              nodes.assign(presenter.selection().begin(), presenter.selection().end());
            if (atom >= 0 && std::erase(nodes, atom) == 0) nodes.push_back(atom);
            presenter.select(std::move(nodes));
          });
  connect(view_, &render::SceneView::sliceDragged, this, [this](const render::Slice& slice, bool finished) {
    workspace_.editor.editViewOptions(
        tr("slice"), [&](ViewOptions& next) { next.slice = slice; }, finished ? Pace::Final : Pace::Dragging);
  });
  connect(view_, &render::SceneView::handleDragged, this,
          [this](render::Handle handle, double fraction, bool finished) {
            editHandle(workspace_, handle, fraction, finished ? Pace::Final : Pace::Dragging);
          });
}

void MainWindow::showScene() {
  render::Scene scene = workspace_.presenter.scene();
  scene.style.background = isDarkTheme() ? render::kDarkBackground : QColor(Qt::white);
  comparison_->showBeside(scene);
  if (sceneFilter_) sceneFilter_(scene);
  if (scene != view_->scene()) view_->setScene(std::move(scene));
}

void MainWindow::setSceneFilter(std::function<void(render::Scene&)> filter) {
  sceneFilter_ = std::move(filter);
  showScene();
}

bool MainWindow::idle() const {
  return workspace_.idle() && (comparison_->workspace() == nullptr || comparison_->workspace()->idle());
}

void MainWindow::refresh() {
  view_->setBackend(workspace_.document.backend());
  for (const auto& update : commandUpdates_) update();
  const bool isProject = showsUsersWork() && !workspace_.projectPath().empty();
  QString name = QFileInfo(qs(isProject ? workspace_.projectPath() : workspace_.document.path())).fileName();
  // Doubled, Qt's placeholder for the modified sign stands for itself.
  setWindowTitle(name.isEmpty() ? "Meander[*]" : name.replace("[*]", "[*][*]") + "[*] – Meander");
  setWindowModified(showsUsersWork() && study_.hasUnsavedWork());
  if (closesAfterExports_ && !workspace_.document.hasTasks()) close();
}

void MainWindow::restoreLayout() {
  const QSettings saved;
  if (!restoreGeometry(saved.value("window/geometry").toByteArray()))
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() * 0.95));
  if (!columns_->restoreState(saved.value("window/columns").toByteArray())) columns_->setSizes({width(), 1});
  drawerHeight_ = saved.value("window/drawerHeight", drawerHeight_).toInt();
  drawer_->setPage(saved.value("window/page").toString());
  rows_->resize(size());
  drawer_->setOpen(saved.value("window/drawerOpen", false).toBool());
}

void MainWindow::saveLayout() const {
  QSettings saved;
  saved.setValue("window/geometry", saveGeometry());
  saved.setValue("window/columns", columns_->saveState());
  saved.setValue("window/drawerHeight", drawerHeight_);
  saved.setValue("window/page", drawer_->pageName());
  saved.setValue("window/drawerOpen", drawer_->isOpen());
}

}  // namespace meander
