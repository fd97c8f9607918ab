#pragma once

#include <QGridLayout>
#include <QPushButton>

#include "ui/panels/state/workspace.hpp"

namespace meander {

/// Where each label of a volume is analysed by itself: a button for each, with its τ for the shown case, that shows its
/// results. Else it is hidden.
class LabelSwitch : public QWidget {
 public:
  explicit LabelSwitch(Workspace& workspace);

 private:
  void refresh();
  void makeButtons(const std::vector<double>& labels);
  QString tauOf(double label) const;

  Workspace& workspace_;
  QGridLayout* grid_;
  std::vector<double> labels_;
  std::vector<QPushButton*> buttons_;
  std::vector<QColor> colours_;  ///< Of the buttons' icons.
};

}  // namespace meander
