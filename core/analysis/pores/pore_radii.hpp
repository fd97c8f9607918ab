#pragma once

#include "core/analysis/pores/pore_choices.hpp"

namespace meander {

/// Such as "those of Bondi 1964".
std::string_view sourceOfRadii(RadiusTable table);

/// Fills in `radii`, `typeRadii` and `defaultProbe`, and says where the radii come from.
void chooseRadii(const Sample& sample, const PoreSettings& settings,
                 const std::function<std::optional<double>()>& neighbourDistance, PoreChoices& choices);

}  // namespace meander
