#pragma once

#include "tests/ui/window/driver.hpp"
#include "ui/tour/guide.hpp"
#include "ui/tour/tour.hpp"

namespace meander::test {

/// A user of the window with its tour, whose animations are hurried.
class Visitor : public Driver {
 public:
  explicit Visitor(QSize size = {1280, 760}, Memory memory = Memory::Fresh);

  tour::Guide guide{window};

  /// Throws unless one is under way.
  tour::Tour& tour();
  /// Spares a test that looks at no pixel the time that drawing takes.
  void lookAway() { view.setUpdatesEnabled(false); }

  /// From the Help menu.
  void begin();
  /// Until the page has been shown to its end.
  void watch();
  /// Clicks, then watches.
  void use(const QString& name);
  /// Clicks Next if it would show an answer.
  void reveal();
  void jumpToStep(int step);
  void jumpTo(const QString& lesson);

  std::vector<tour::Place> places();
  std::vector<tour::Place> placesInChapters();
  /// All that the page says, formulas included, with plain spaces.
  QString pageText();
  /// Throws unless the page says it.
  void expect(const QString& words);
};

}  // namespace meander::test
