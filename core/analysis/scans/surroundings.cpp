#include "core/analysis/scans/surroundings.hpp"

#include <algorithm>

#include "core/analysis/common/frame_errors.hpp"
#include "core/analysis/pores/pore_radii.hpp"

namespace meander {

std::shared_ptr<const Sample> croppedSample(std::shared_ptr<const Sample> whole, const Crop& crop) {
  if (crop == Crop()) return whole;
  const AtomCrop box = namingFrame(whole->frame(), [&] { return AtomCrop(whole->cell(), crop); });
  return std::make_shared<const Sample>(whole->cropped(box));
}

std::shared_ptr<const Sample> withSurroundings(const Sample& whole, const Settings& settings,
                                               const std::function<std::optional<double>()>& neighbourDistance,
                                               PoreChoices& choices) {
  const auto radiiOf = [&](const Sample& sample) {
    PoreChoices found;
    namingFrame(sample.frame(), [&] { chooseRadii(sample, settings.pores, neighbourDistance, found); });
    return found;
  };
  const PoreChoices ofWhole = radiiOf(whole);
  const double largest = ofWhole.radii.empty() ? 0 : std::ranges::max(ofWhole.radii);
  // One radius and the probe would do for the open space. The rest bounds the cavities that a face cuts. A probe that
  // is larger than the cell passes nowhere, and needs no more copies than one of that size.
  const Cell& cell = whole.cell();
  const double probe = std::min(settings.pores.probe.value_or(ofWhole.defaultProbe),
                                std::max({cell.thickness(0), cell.thickness(1), cell.thickness(2)}));
  auto solid = std::make_shared<const Sample>(whole.cropped(AtomCrop(cell, settings.scan.crop), 4 * largest + probe));
  PoreChoices ofSolid = radiiOf(*solid);
  choices.radii = ofSolid.radii;
  choices.radiiOwner = std::move(ofSolid.radiiOwner);
  choices.typeRadii = std::move(ofSolid.typeRadii);
  choices.defaultProbe = ofWhole.defaultProbe;
  if (choices.meanRadius == 0) choices.meanRadius = largest;
  return solid;
}

}  // namespace meander
