#pragma once

#include <array>

#include "core/model/row.hpp"
#include "core/model/volume.hpp"

namespace meander {

/// What a volume's labels and mask mean for a solve. The defaults hold between atoms.
struct VolumePhases {
  double conductivity = 1;             ///< The greatest.
  std::vector<double> conductivities;  ///< Per label, over the greatest. Empty where all that conduct are alike.
  double insideShare = 1;              ///< Of the voxels: those that the mask keeps.
  std::array<std::vector<double>, 3>
      insideOfLayers;  ///< The same for each layer across each axis. Empty without a mask.

  bool hasMask() const { return !insideOfLayers[0].empty(); }
  double insideOf(int axis, std::size_t layer) const { return hasMask() ? insideOfLayers[axis][layer] : 1; }
};

/// Throws LimitError for conductivities that the solver does not take.
VolumePhases phasesOf(const Volume& volume);

/// Whether the mask is near enough to a prism along the row's axis to have a cross-section. Warns on the row if not.
bool admitsMask(const VolumePhases& phases, Row& row);

}  // namespace meander
