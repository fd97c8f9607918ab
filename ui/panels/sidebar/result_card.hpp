#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>

#include "ui/panels/state/workspace.hpp"

namespace meander {

/// The answer at a glance: where the sample percolates, and τ by axis and boundary. A doubtful result has a mark, and
/// a click on one shows its field.
class ResultCard : public QFrame {
 public:
  explicit ResultCard(Workspace& workspace);

 private:
  void refresh();
  QString headline() const;
  void refreshCheck();
  void refreshButton(Case which, QPushButton& button);

  Workspace& workspace_;
  QLabel* headline_;
  QPushButton* check_;
  std::vector<std::pair<Case, QPushButton*>> buttons_;
};

}  // namespace meander
