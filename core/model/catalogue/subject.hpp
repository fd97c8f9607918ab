#pragma once

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander {

/// What conducts in an analysis. As bits, they tell what a setting, a column or a field applies to.
enum Subjects : unsigned {
  kAtoms = 1,
  kPoresBetweenAtoms = 2,
  kVolumes = 4,
  kDensity = 8,
  kPores = kPoresBetweenAtoms | kVolumes,
  kVoxels = kPores | kDensity,
  kFilesOfAtoms = kAtoms | kPoresBetweenAtoms | kDensity,
  kEverything = kAtoms | kVoxels,
};

/// Atoms or Pores: whether a network or a grid is solved. A volume has only pores, and a density is solved as a volume.
inline Phase effectivePhase(const Settings& settings, const Frame& frame) {
  return frame.isVolume() || settings.phase == Phase::Density ? Phase::Pores : settings.phase.value_or(Phase::Atoms);
}

inline Subjects subjectsOf(Phase phase) {
  if (phase == Phase::Density) return kDensity;
  return phase == Phase::Atoms ? kAtoms : kPores;
}

inline Subjects subjectOf(const Settings& settings, const Frame& frame) {
  if (frame.image) return kVolumes;
  if (settings.phase == Phase::Density) return kDensity;
  if (frame.isVolume()) return kVolumes;
  return effectivePhase(settings, frame) == Phase::Pores ? kPoresBetweenAtoms : kAtoms;
}

inline bool overlap(Subjects some, Subjects others) { return (some & others) != 0; }

}  // namespace meander
