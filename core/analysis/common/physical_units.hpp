#pragma once

#include "core/model/row.hpp"
#include "core/model/settings.hpp"

namespace meander {

/// Adds `electrical_conductivity` or `thermal_conductivity` to a complete row, or says what that would take.
void addPhysicalConductivity(const Settings& settings, Row& row);

/// A sentence for the methods paragraph, with its leading space; empty for a row without either column.
std::string describePhysicalConductivity(const Settings& settings, const Row& row);

}  // namespace meander
