#include "ui/tour/lesson.hpp"

namespace meander::tour {

const Lesson& lessonNamed(const QString& name) {
  static const std::map<QString, Lesson> byName = [] {
    std::map<QString, Lesson> all;
    for (const auto list : {routeLessons, dumpLessons, chemistryLessons, averagingLessons, networkLessons,
                            clusterLessons, electrodeLessons, balanceLessons, solverLessons, gradientLessons,
                            currentLessons, numberLessons, periodicLessons, poreLessons, closingLessons}) {
      for (const Lesson& lesson : list()) all[lesson.name] = lesson;
    }
    return all;
  }();
  return byName.at(name);
}

}  // namespace meander::tour
