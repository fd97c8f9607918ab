#include "core/analysis/runs/density.hpp"

#include <algorithm>

namespace meander {

std::vector<float> Density::values() const {
  std::vector<float> absolute(relative.size());
  std::ranges::transform(relative, absolute.begin(), [&](float share) { return static_cast<float>(share * mean); });
  return absolute;
}

Volume volumeOf(std::shared_ptr<const Density> density) {
  // Levels are then at most 5.6% apart. Rounding to them changes τ in second order only: by about 10⁻⁴.
  constexpr int kLevels = Volume::kOutside - 1;
  constexpr float kLeastShare = 1e-6F;
  const std::vector<float>& values = density->relative;
  const float greatest = std::ranges::max(values);
  const float least = std::max(std::ranges::min(values), kLeastShare * greatest);
  const double levelsPerLog = greatest > least ? kLevels / std::log(greatest / least) : 0;

  Volume volume{.counts = density->grid.counts};
  volume.open.resize(values.size());
  volume.labelOf.resize(values.size());
  for (int label = 0; label <= kLevels; ++label) volume.labels.push_back({.value = 1.0 * label, .conductivity = 0});
  for (std::size_t voxel = 0; voxel < values.size(); ++voxel) {
    if (values[voxel] >= least && values[voxel] > 0) {
      volume.open[voxel] = 1;
      volume.labelOf[voxel] = static_cast<std::uint8_t>(
          std::min(kLevels, 1 + static_cast<int>(std::log(values[voxel] / least) * levelsPerLog)));
    }
    Volume::Label& label = volume.labels[volume.labelOf[voxel]];
    ++label.voxels;
    label.conductivity += values[voxel];
  }
  for (Volume::Label& label : volume.labels) {
    label.conducts = label.value > 0 && label.voxels > 0;
    label.conductivity = label.conducts ? label.conductivity / static_cast<double>(label.voxels) : 1;
  }
  volume.density = std::move(density);
  return volume;
}

}  // namespace meander
