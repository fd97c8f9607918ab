#pragma once

#include "core/analysis/atoms/structure.hpp"

namespace meander {

/// The electrodes of one case, with nothing left to choose. It must not outlive the structure or the settings.
class ElectrodeChoice {
 public:
  ElectrodeChoice(const Structure& structure, Case which, const ElectrodeSettings& settings);

  /// It refers to this object.
  ProblemInput input() const;
  /// Per node. Empty unless the electrodes are walls.
  const std::vector<WallContacts>& walls() const { return walls_; }
  std::int64_t atomsAtWalls() const;
  /// Says why the electrodes are walls, and warns of a wall that few atoms touch.
  void explainWalls(const Connectivity& connectivity, std::vector<Notice>& notices) const;

 private:
  const Structure& structure_;
  Case which_;
  const ElectrodeSettings& settings_;
  std::vector<WallContacts> walls_;
};

/// How near to a wall the centre of an atom that is no sphere must lie, to touch it.
double reachOfWalls(const Structure& structure, const ElectrodeSettings& settings);

}  // namespace meander
