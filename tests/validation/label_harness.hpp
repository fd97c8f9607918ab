#pragma once

#include "tests/validation/pore_harness.hpp"

namespace meander::test {

inline constexpr int kOutside = Volume::kOutside;
inline constexpr Case kElectrodesX{0, Boundary::Electrodes};

/// Voxels of edge 1, not periodic. Label k has the value k and the k-th conductivity.
inline Frame labelledImage(const Shift& counts, const std::vector<double>& conductivities,
                           const std::function<int(const Shift&)>& labelAt) {
  Volume volume{counts};
  for (const double conductivity : conductivities) {
    volume.labels.push_back({.value = static_cast<double>(volume.labels.size()),
                             .conducts = conductivity > 0,
                             .conductivity = conductivity});
  }
  forVoxels(counts, [&](const Shift& voxel) {
    const int label = labelAt(voxel);
    volume.labelOf.push_back(static_cast<std::uint8_t>(label));
    volume.open.push_back(label != kOutside && conductivities[label] > 0 ? 1 : 0);
    if (label != kOutside) ++volume.labels[label].voxels;
  });
  return {.file = "made.npy",
          .cell = boxCell(tripleCast<double>(counts), {}),
          .volume = std::make_shared<const Volume>(std::move(volume))};
}

/// 0 for a voxel that is closed or outside.
inline double conductivityAt(const Volume& volume, const Shift& voxel) {
  const std::int64_t index = Grid{{}, volume.counts}.indexOf(voxel);
  return volume.open[index] != 0 ? volume.labels[volume.labelOf[index]].conductivity : 0;
}

/// The faces between voxels that conduct, each as two half voxels in series. A face on the cell's has a shift.
inline std::vector<Edge> edgesOfVoxels(const Volume& volume, const Vec3& spacing, const Triple<bool>& periodic) {
  const Grid grid{{}, volume.counts};
  std::vector<Edge> edges;
  forVoxels(grid.counts, [&](const Shift& voxel) {
    for (int k = 0; k < 3; ++k) {
      Shift next = voxel;
      Shift shift{};
      shift[k] = ++next[k] / grid.counts[k];
      next[k] %= grid.counts[k];
      const double here = conductivityAt(volume, voxel);
      const double there = conductivityAt(volume, next);
      if (here == 0 || there == 0 || (shift[k] != 0 && !periodic[k])) continue;
      const double area = spacing.x * spacing.y * spacing.z / spacing[k];
      edges.push_back({static_cast<int>(grid.indexOf(voxel)), static_cast<int>(grid.indexOf(next)), shift,
                       area / (spacing[k] / 2 / here + spacing[k] / 2 / there)});
    }
  });
  return edges;
}

}  // namespace meander::test
