#include "ui/panels/drawer/drawer.hpp"

#include <QGridLayout>

#include "ui/panels/widgets/controls.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {

Drawer::Drawer(Workspace& workspace, const QList<QAction*>& solverActions, const FlyTo& flyTo)
    : workspace_(workspace),
      tabs_(new QTabBar),
      pages_(new QStackedWidget),
      toggle_(iconButton("raise", tr("Show or hide plots and tables"), [this] { setOpen(!open_); })) {
  setObjectName("drawer");
  tabs_->setObjectName("drawerTabs");
  tabs_->setAccessibleName(tr("Plots and tables"));
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  for (Page* page :
       {makePairDistributionPage(workspace), makePoreSizePage(workspace), makeDisplacementPage(workspace),
        makeConvergencePage(workspace, solverActions), makeProfilePage(workspace), makeHistogramPage(workspace),
        makeCheckPage(workspace), makeSweepPage(workspace), makeSubVolumePage(workspace), makeInterfacePage(workspace),
        makeFramesPage(workspace), makeResultsPage(workspace), makeAtomsPage(workspace, flyTo),
        makeClustersPage(workspace), makeBottlenecksPage(workspace, flyTo)}) {
    addPage(page);
  }
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setSpacing(0);
  grid->setVerticalSpacing(4);
  QWidget* bar = sideBySide({tabs_, toggle_});
  bar->setContentsMargins(4, 0, 8, 0);
  grid->addWidget(bar, 0, 0);
  grid->addWidget(pages_, 1, 0);
  grid->setRowStretch(1, 1);
  pages_->hide();
  offerPages();
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

  connect(tabs_, &QTabBar::tabBarClicked, this, [this](int index) {
    if (index >= 0) setOpen(!open_ || index != tabs_->currentIndex());
  });
  connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
    pages_->setCurrentIndex(index);
    if (tabs_->hasFocus()) setOpen(true);
    requestOptionalResults();
  });
  connect(&workspace, &Workspace::changed, this, &Drawer::offerPages);
}

void Drawer::addPage(Page* page) {
  pages_->addWidget(page);
  tabs_->addTab(page->windowTitle());
}

void Drawer::setOpen(bool open) {
  if (std::exchange(open_, open) == open) return;
  pages_->setVisible(open);
  setSizePolicy(QSizePolicy::Preferred, open ? QSizePolicy::Preferred : QSizePolicy::Fixed);
  toggle_->setIcon(themedIcon(open ? "expanded" : "raise"));
  setStyleFlag(tabs_, "open", open);
  requestOptionalResults();
  emit openChanged(open);
}

QString Drawer::pageName() const { return pages_->currentWidget()->objectName().chopped(4); }

void Drawer::setPage(const QString& name) {
  // Each phase has its own first page.
  QString own = name;
  if (name == "rdf" || name == "poreSizes" || name == "displacements") {
    own = workspace_.document.phase() == Phase::Pores ? "poreSizes" : "rdf";
    if (workspace_.document.subject() == kDensity) own = "displacements";
  }
  const int index = pages_->indexOf(findChild<QWidget*>(own + "Page"));
  if (index >= 0 && tabs_->isTabVisible(index)) tabs_->setCurrentIndex(index);
}

void Drawer::requestOptionalResults() {
  const QString page = open_ ? pageName() : QString();
  workspace_.presenter.requestResults({.profile = page == "profile",
                                       .bottlenecks = page == "bottlenecks",
                                       .atomValues = page == "atoms" || page == "clusters" || page == "histogram",
                                       .poreSizes = page == "poreSizes",
                                       .interfaces = page == "interfaces"});
}

void Drawer::offerPages() {
  std::vector<bool> offered(pages_->count());
  for (int index = 0; index < pages_->count(); ++index)
    offered[index] = static_cast<const Page*>(pages_->widget(index))->applies();
  if (std::exchange(offered_, offered) == offered) return;
  const QString shown = pageName();
  // Qt moves on from a tab as it is hidden, so the new ones come first.
  for (const bool visible : {true, false}) {
    for (int index = 0; index < pages_->count(); ++index) {
      // A call that changes nothing would make Qt forget to lay the tabs out after an earlier one.
      if (offered[index] == visible && tabs_->isTabVisible(index) != visible) tabs_->setTabVisible(index, visible);
    }
  }
  setPage(shown);
}

}  // namespace meander
