#pragma once

#include <random>

#include "tests/ui/window/driver.hpp"

namespace meander::test {

/// Works whatever the window shows, at random, and seldom waits for the work to end. The seed fixes its choices, but
/// what there is to choose from depends on how far that work has come.
class Monkey {
 public:
  /// It opens `files` now and then, alone or as a study. The last one is a dump, which it writes to as a simulation
  /// would.
  Monkey(Driver& user, unsigned seed, QStringList files) : user_(user), random_(seed), files_(std::move(files)) {}

  /// Returns what it did.
  QString act();

 private:
  int below(qsizetype count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
  QPoint pointIn(const QWidget& widget) { return {below(widget.width() + 1), below(widget.height() + 1)}; }

  QString changeStudy();
  QString pickCommand();
  QString workControl();
  QString workView();
  QString dragHandle();
  void drag(QWidget& widget, Qt::MouseButton button) { drag(widget, button, pointIn(widget)); }
  void drag(QWidget& widget, Qt::MouseButton button, QPoint place);
  void closePopups();

  Driver& user_;
  std::mt19937 random_;
  QStringList files_;
};

}  // namespace meander::test
