#pragma once

#include <QFrame>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

#include "ui/panels/drawer/page.hpp"

namespace meander {

/// The plots and tables below the view. Closed, it is only a row of tabs.
class Drawer : public QFrame {
  Q_OBJECT

 public:
  Drawer(Workspace& workspace, const QList<QAction*>& solverActions, const FlyTo& flyTo);

  /// For a page that needs more than the workspace. Its tab comes last.
  void addPage(Page* page);
  /// Gives a tab to each page that applies. That happens by itself in the turn after a change.
  void offerPages();

  bool isOpen() const { return open_; }
  void setOpen(bool open);
  /// Such as "rdf" or "atoms".
  QString pageName() const;
  /// Leaves the drawer open or closed.
  void setPage(const QString& name);

 signals:
  void openChanged(bool open);

 private:
  void requestOptionalResults();

  Workspace& workspace_;
  QTabBar* tabs_;
  QStackedWidget* pages_;
  QToolButton* toggle_;
  bool open_ = false;
  std::vector<bool> offered_;  ///< For each page, whether it has a tab.
};

}  // namespace meander
