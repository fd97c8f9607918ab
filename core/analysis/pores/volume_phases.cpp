#include "core/analysis/pores/volume_phases.hpp"

#include <algorithm>
#include <cstring>

#include "core/analysis/common/wording.hpp"
#include "core/model/errors.hpp"

namespace meander {
namespace {

void addConductivities(const Volume& volume, VolumePhases& phases) {
  // Beyond it, rounding in an island of the good conductor outweighs the current through the poor one.
  constexpr double kMostContrast = 1e9;
  // The flux is kept in single precision.
  constexpr double kGreatestConductivity = 1e24;
  std::vector<double> ofLabels;
  double least = std::numeric_limits<double>::infinity();
  double greatest = 0;
  for (const Volume::Label& label : volume.labels) {
    const bool counts = label.conducts && label.voxels > 0;
    ofLabels.push_back(counts ? label.conductivity : 0);
    if (!counts) continue;
    least = std::min(least, label.conductivity);
    greatest = std::max(greatest, label.conductivity);
  }
  if (greatest == 0) return;
  if (greatest > kGreatestConductivity || greatest < 1 / kGreatestConductivity) {
    throw LimitError(
        fmt::format("the greatest conductivity is {:g}, but must lie from 1e-24 to 1e24; take another unit", greatest));
  }
  if (greatest > kMostContrast * (1 + 1e-9) * least) {
    throw LimitError(
        fmt::format("the conductivities run from {:g} to {:g}, but may differ by a factor of at most 1e9; raise the "
                    "least, or let that label insulate",
                    least, greatest));
  }
  phases.conductivity = greatest;
  if (least == greatest) return;
  for (double& conductivity : ofLabels) conductivity /= greatest;
  phases.conductivities = std::move(ofLabels);
}

void addMask(const Volume& volume, VolumePhases& phases) {
  const std::vector<std::uint8_t>& labelOf = volume.labelOf;
  if (labelOf.empty() || std::memchr(labelOf.data(), Volume::kOutside, labelOf.size()) == nullptr) return;
  const Triple<int>& counts = volume.counts;
  std::array inside{std::vector<int>(counts.x), std::vector<int>(counts.y), std::vector<int>(counts.z)};
  std::int64_t total = 0;
  const std::uint8_t* line = labelOf.data();
  for (int z = 0; z < counts.z; ++z) {
    for (int y = 0; y < counts.y; ++y, line += counts.x) {
      int inLine = 0;
      for (int x = 0, end = counts.x; x < end; ++x) {
        const int kept = line[x] != Volume::kOutside ? 1 : 0;
        inside[0][x] += kept;
        inLine += kept;
      }
      inside[1][y] += inLine;
      inside[2][z] += inLine;
      total += inLine;
    }
  }
  if (total == 0) throw InputError("the mask leaves no voxel of the volume");
  const auto voxels = static_cast<double>(labelOf.size());
  phases.insideShare = static_cast<double>(total) / voxels;
  for (int axis = 0; axis < 3; ++axis) {
    for (const int kept : inside[axis]) phases.insideOfLayers[axis].push_back(kept / (voxels / counts[axis]));
  }
}

}  // namespace

VolumePhases phasesOf(const Volume& volume) {
  VolumePhases phases;
  addConductivities(volume, phases);
  addMask(volume, phases);
  return phases;
}

bool admitsMask(const VolumePhases& phases, Row& row) {
  if (!phases.hasMask()) return true;
  // Layers in series: with nothing in the way, τ is at least ⟨A⟩ ⟨1/A⟩.
  const std::vector<double>& layers = phases.insideOfLayers[row.which.axis];
  double excess = -1;
  for (const double share : layers) excess += phases.insideShare / share / static_cast<double>(layers.size());
  const char axis = axisName(row.which.axis);
  if (!std::isfinite(excess)) {
    warn(row.notices, Notice::Topic::Boundary,
         "Along {} the mask leaves out whole layers, so there is no result. Crop them off (--crop), or take another "
         "axis.",
         axis);
  } else if (excess > 0.05) {
    warn(row.notices, Notice::Topic::Boundary,
         "Along {} the mask's cross-section varies so much that its shape alone would add at least {:.0f}% to "
         "tau_factor, so there is no result. Solve along the mask's own axis, or crop to a box inside it (--crop).",
         axis, 100 * excess);
  } else if (excess > 0.005) {
    warn(row.notices, Notice::Topic::Boundary,
         "Along {} the mask's cross-section varies, and its shape alone adds at least {:.1f}% to tau_factor.", axis,
         100 * excess);
  }
  return excess <= 0.05;
}

}  // namespace meander
