#pragma once

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander {

/// What conducts in an analysis. As bits, they tell what a setting, a column or a field applies to.
enum Subjects : unsigned {
  kAtoms = 1,
  kPoresBetweenAtoms = 2,
  kVolumes = 4,
  kPores = kPoresBetweenAtoms | kVolumes,
  kFilesOfAtoms = kAtoms | kPoresBetweenAtoms,
  kEverything = kAtoms | kPores,
};

/// A volume has only pores.
inline Phase effectivePhase(const Settings& settings, const Frame& frame) {
  return frame.isVolume() ? Phase::Pores : settings.phase.value_or(Phase::Atoms);
}

inline Subjects subjectsOf(Phase phase) { return phase == Phase::Atoms ? kAtoms : kPores; }

inline Subjects subjectOf(const Settings& settings, const Frame& frame) {
  if (frame.isVolume()) return kVolumes;
  return effectivePhase(settings, frame) == Phase::Pores ? kPoresBetweenAtoms : kAtoms;
}

inline bool overlap(Subjects some, Subjects others) { return (some & others) != 0; }

}  // namespace meander
