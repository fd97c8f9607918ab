#pragma once

#include <QScrollArea>

#include "ui/panels/sidebar/section.hpp"

namespace meander {

/// The results and the warnings, above the settings in three tabs.
class Sidebar : public QWidget {
 public:
  explicit Sidebar(Workspace& workspace);

  /// The warnings and errors that its sections show.
  int warningCount() const;
  /// Scrolls to the first of the gravest.
  void revealWarning();

 private:
  using Maker = Section* (*)(Workspace&);

  QWidget* makeGroup(Workspace& workspace, std::initializer_list<Maker> makers);
  void showGroup(int index);
  void revealNewError();

  QScrollArea* scroller_;
  Segments* tabs_;
  std::vector<QWidget*> groups_;
  std::vector<Section*> sections_;
  QString lastError_;
};

}  // namespace meander
