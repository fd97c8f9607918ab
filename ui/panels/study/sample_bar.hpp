#pragma once

#include <QPushButton>

#include "ui/panels/study/comparison.hpp"
#include "ui/panels/widgets/form.hpp"

namespace meander {

/// Above the view while a study has several samples: which one is shown, and which stands beside it.
class SampleBar : public QFrame {
 public:
  /// It finds its commands among the actions of `window`.
  SampleBar(Study& study, const Comparison& comparison, const QWidget& window);

 private:
  void refresh();

  Study& study_;
  const Comparison& comparison_;
  Choice* shown_ = new Choice;
  Choice* beside_ = new Choice;
  QLabel* shownCaption_;
  QLabel* besideCaption_;
  QPushButton* applyToAll_;
};

}  // namespace meander
