#include "core/model/volume.hpp"

#include <algorithm>
#include <array>

namespace meander {

void countLabels(Volume& volume) {
  if (volume.labelOf.empty()) {
    const std::int64_t open = std::ranges::count(volume.open, 1);
    for (Volume::Label& label : volume.labels) label.voxels = label.conducts ? open : std::ssize(volume.open) - open;
    return;
  }
  std::array<std::int64_t, Volume::kOutside + 1> voxels{};
  for (const std::uint8_t label : volume.labelOf) ++voxels[label];
  for (std::size_t label = 0; label < volume.labels.size(); ++label) volume.labels[label].voxels = voxels[label];
}

Volume partOf(const Volume& volume, const VoxelBox& box) {
  const auto cut = [&](const std::vector<std::uint8_t>& voxels) {
    std::vector<std::uint8_t> kept;
    if (voxels.empty()) return kept;
    kept.reserve(box.size());
    for (std::ptrdiff_t z = box.low.z; z < box.high.z; ++z) {
      for (std::ptrdiff_t y = box.low.y; y < box.high.y; ++y) {
        const auto row = voxels.begin() + (z * volume.counts.y + y) * volume.counts.x;
        kept.insert(kept.end(), row + box.low.x, row + box.high.x);
      }
    }
    return kept;
  };
  Volume part{.counts = box.counts(),
              .open = cut(volume.open),
              .labels = volume.labels,
              .labelOf = cut(volume.labelOf),
              .conducting = volume.conducting,
              .threshold = volume.threshold,
              .first = volume.first + box.low};
  countLabels(part);
  return part;
}

}  // namespace meander
