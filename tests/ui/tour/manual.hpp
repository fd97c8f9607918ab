#pragma once

#include "ui/tour/tour.hpp"

namespace meander::test {

/// docs/tour.md, gathered from the pages as the tour shows them.
class Manual {
 public:
  /// The current page, answered. It comes after the pages added so far.
  void add(const tour::Tour& tour, const tour::Facts& facts);

  QString text() const;
  /// The first line in which `written` differs, values that vary with the machine aside; else empty.
  QString firstDifference(const QString& written) const;

  static bool hasPicture(const QString& lesson) { return tour::lessonNamed(lesson).run != nullptr; }
  /// Relative to docs.
  static QString picturePath(const QString& lesson) { return "images/tour/" + lesson + ".jpg"; }
  static QString plotPath(const QString& lesson) { return "images/tour/" + lesson + "-plot.png"; }

 private:
  /// With each varying value between two marks.
  QString markedText() const;

  QStringList paragraphs_;
};

}  // namespace meander::test
