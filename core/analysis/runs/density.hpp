#pragma once

#include "core/model/pore_values.hpp"
#include "core/model/volume.hpp"

namespace meander {

/// The time-averaged density ρ of the selected atoms.
struct Density {
  Grid grid;
  std::vector<float> relative;  ///< ρ / ⟨ρ⟩ per voxel.
  double mean = 0;              ///< ⟨ρ⟩, in atoms per volume.
  double smoothing = 0;         ///< The kernel's radius.
  std::size_t frames = 0;

  /// In atoms per volume.
  std::vector<float> values() const;
};

/// The medium that conducts as the density does. Its labels are levels of ρ, evenly spaced in ln ρ, and each conducts
/// with the mean of its voxels. Label 0 is empty, or under a millionth of the greatest density.
Volume volumeOf(std::shared_ptr<const Density> density);

}  // namespace meander
