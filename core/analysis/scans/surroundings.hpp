#pragma once

#include "core/analysis/pores/pore_choices.hpp"

namespace meander {

/// `whole` itself where nothing is cropped. Throws InputError for a crop that misses the cell.
std::shared_ptr<const Sample> croppedSample(std::shared_ptr<const Sample> whole, const Crop& crop);

/// The solid of a cropped sample's pores: its atoms, and those around it. Without these a gap would open along each cut
/// face. `choices` are the cropped sample's, and get a radius for each of the nodes.
std::shared_ptr<const Sample> withSurroundings(const Sample& whole, const Settings& settings,
                                               const std::function<std::optional<double>()>& neighbourDistance,
                                               PoreChoices& choices);

}  // namespace meander
