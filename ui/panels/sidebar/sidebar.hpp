#pragma once

#include <QScrollArea>

#include "ui/panels/sidebar/section.hpp"

namespace meander {

/// The one column of results and settings.
class Sidebar : public QWidget {
 public:
  explicit Sidebar(Workspace& workspace);

  /// The warnings and errors that its sections show.
  int warningCount() const;
  /// Scrolls to the first of the gravest.
  void revealWarning();

 private:
  void revealNewError();

  QScrollArea* scroller_;
  std::vector<Section*> sections_;
  QString lastError_;
};

}  // namespace meander
