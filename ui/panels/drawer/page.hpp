#pragma once

#include <QWidget>

#include "ui/panels/state/workspace.hpp"

namespace meander {

/// A plot or a table below the view. It does no work while it is hidden.
class Page : public QWidget {
 public:
  Page(Workspace& space, const QString& name, const QString& title) : workspace(space) {
    setObjectName(name + "Page");
    setWindowTitle(title);
    connect(&workspace, &Workspace::changed, this, [this] {
      if (isVisible()) refresh();
    });
  }

  /// Whether it has a tab.
  virtual bool applies() const { return true; }

 protected:
  bool showsPores() const { return workspace.document.phase() == Phase::Pores; }
  bool showsDensity() const { return workspace.document.subject() == kDensity; }
  virtual void refresh() = 0;
  void showEvent(QShowEvent*) override { refresh(); }

  Workspace& workspace;
};

/// Where the camera should go.
using FlyTo = std::function<void(const Vec3& target)>;

Page* makePairDistributionPage(Workspace& workspace);
Page* makePoreSizePage(Workspace& workspace);
Page* makeConvergencePage(Workspace& workspace, const QList<QAction*>& solverActions);
Page* makeProfilePage(Workspace& workspace);
Page* makeHistogramPage(Workspace& workspace);
Page* makeCheckPage(Workspace& workspace);

Page* makeSweepPage(Workspace& workspace);
Page* makeSubVolumePage(Workspace& workspace);
Page* makeInterfacePage(Workspace& workspace);
Page* makeFramesPage(Workspace& workspace);
Page* makeDisplacementPage(Workspace& workspace);

Page* makeResultsPage(Workspace& workspace);
Page* makeAtomsPage(Workspace& workspace, const FlyTo& flyTo);
Page* makeClustersPage(Workspace& workspace);
Page* makeBottlenecksPage(Workspace& workspace, const FlyTo& flyTo);

}  // namespace meander
