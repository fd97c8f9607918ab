#pragma once

#include "core/analysis/pores/pore_space.hpp"
#include "core/model/row.hpp"

/// The warnings that a pore result gets, each with its threshold.
namespace meander {

void diagnosePoreSpace(const PoreSpace& space, std::vector<Notice>& notices);

/// For a row whose diameters are in place.
void diagnosePoreDiameters(const PoreSpace& space, Row& row);

}  // namespace meander
