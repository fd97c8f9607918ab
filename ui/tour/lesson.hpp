#pragma once

#include "ui/document/built_in_sample.hpp"
#include "ui/panels/state/view_options.hpp"
#include "ui/tour/study.hpp"

namespace meander::tour {

/// What stands behind one page of the text: how the window is set, and what is computed and drawn on it.
struct Lesson {
  QString name;
  void (*run)(Study&) = nullptr;  ///< Null gives the window back to the user, whose work the page then describes.
  ViewOptions viewOptions;
  QString control;     ///< The object name of the widget to point out, or empty.
  QString drawerPage;  ///< Empty closes the drawer.
  Example example = Example::Gold;
  Boundary boundary = Boundary::Electrodes;
  Phase phase = Phase::Atoms;
  bool exampleOnly = false;    ///< The user's file cannot replace the example.
  bool networkOnly = false;    ///< It reads no solve, and so can follow a drag.
  bool refersToDense = false;  ///< The gold is referred to the crystal, and the user's file to their dense sample.
  bool firstFrame = false;
  bool picksAtoms = false;
  bool allFrames = false;  ///< It waits for the shown case of every frame.
};

// Each in a file of ui/tour/lessons.
std::vector<Lesson> routeLessons();
std::vector<Lesson> dumpLessons();
std::vector<Lesson> chemistryLessons();
std::vector<Lesson> averagingLessons();
std::vector<Lesson> networkLessons();
std::vector<Lesson> clusterLessons();
std::vector<Lesson> electrodeLessons();
std::vector<Lesson> balanceLessons();
std::vector<Lesson> solverLessons();
std::vector<Lesson> gradientLessons();
std::vector<Lesson> currentLessons();
std::vector<Lesson> numberLessons();
std::vector<Lesson> periodicLessons();
std::vector<Lesson> poreLessons();
std::vector<Lesson> closingLessons();

/// Throws std::out_of_range for an unknown name.
const Lesson& lessonNamed(const QString& name);

}  // namespace meander::tour
