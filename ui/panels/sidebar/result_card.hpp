#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>

#include "ui/panels/state/workspace.hpp"

namespace meander {

/// The answer at a glance: where the sample percolates, and τ by axis and boundary. A click on a result shows its
/// field.
class ResultCard : public QFrame {
 public:
  explicit ResultCard(Workspace& workspace);

 private:
  void refresh();
  QString headline() const;
  void refreshButton(Case which, QPushButton& button);

  Workspace& workspace_;
  QLabel* headline_;
  std::vector<std::pair<Case, QPushButton*>> buttons_;
};

}  // namespace meander
