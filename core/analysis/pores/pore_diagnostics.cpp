#include "core/analysis/pores/pore_diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/common/wording.hpp"

namespace meander {
namespace {

/// Spheres that the file sizes are grains, and the space between them is what a user means by pores.
bool areGrains(const PoreChoices& choices) {
  return std::ranges::all_of(choices.typeRadii,
                             [](const auto& type) { return type.source == PoreChoices::Source::File; });
}

double greatestTypeRadius(const PoreChoices& choices) {
  return std::ranges::max(choices.typeRadii, {}, &PoreChoices::TypeRadius::radius).radius;
}

}  // namespace

void diagnosePoreSpace(const PoreSpace& space, std::vector<Notice>& notices) {
  const Sample& sample = space.geometry().sample();
  const PoreChoices& choices = space.geometry().choices();
  const Grid& grid = space.grid();
  if (space.summary().voxels == 0) {
    warn(notices, Notice::Topic::Pores, "No voxel is open{}.",
         space.probe() > 0 ? fmt::format(" to a probe of radius {}", space.probe()) : "");
  }
  if (choices.volume) return;
  if (choices.radii.empty()) {
    warn(notices, Notice::Topic::Pores, "{}, so the whole cell is open.",
         sample.frame().atomCount() == 0 ? "The frame has no atoms" : "No atom is selected");
    return;
  }
  const double radius = greatestTypeRadius(choices);
  for (int axis = 0; axis < 3; ++axis) {
    const double width = choices.emptyLayers[axis];
    if (grid.counts[axis] == 1 || width <= 4 * radius || width <= 0.05 * grid.cell.thickness(axis)) continue;
    warn(notices, Notice::Topic::Cell, "There is a vacuum gap {:.3g} wide along {}; it counts as porosity.", width,
         axisName(axis));
  }
}

void diagnosePoreDiameters(const PoreSpace& space, Row& row) {
  if (!row.poreLimitingDiameter) return;
  const PoreChoices& choices = space.geometry().choices();
  if (!areGrains(choices)) {
    // The holes of the common crystals are no wider than their atoms; diamond's are just as wide.
    const double radius = greatestTypeRadius(choices);
    if (*row.largestCavityDiameter <= 2.1 * radius) {
      warn(row.notices, Notice::Topic::Pores,
           "The largest cavity ({:.3g}) is no wider than an atom ({:.3g}), so these pores may be only the "
           "interstices of a dense solid.",
           *row.largestCavityDiameter, 2 * radius);
    } else if (space.probe() < 0.16 * radius && std::ranges::count(choices.typeRadii, PoreChoices::Source::Spacing,
                                                                   &PoreChoices::TypeRadius::source) > 0) {
      warn(row.notices, Notice::Topic::Pores,
           "So small a probe also slips through the interstices between neighbouring atoms.");
    }
  }
  const double voxels = (*row.poreLimitingDiameter - 2 * space.probe()) / space.grid().voxelSize();
  if (choices.volume && row.connected == true && voxels < 3) {
    warn(row.notices, Notice::Topic::Pores,
         "Along {} the widest way through is only {:.1f} voxels wide at its neck, so the result depends on the grid.",
         axisName(row.which.axis), std::max(voxels, 0.0));
  }
}

}  // namespace meander
