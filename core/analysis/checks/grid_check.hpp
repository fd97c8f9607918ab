#pragma once

#include "core/analysis/checks/check.hpp"

namespace meander {

/// What `checkResult` does for pores: the refinement, its sweep over the voxel size, and what they say in words.
CheckReport checkGrid(Backend& backend, const PoreSolution& solution, const Progress& progress = {});

Table refinementTable(Case which, const Refinement& refinement);

/// Fills the row's extrapolated columns, where the report has a limit.
void addExtrapolation(const CheckReport& report, Row& row);

/// Such as "1.234 ± 0.012": the error to two digits, and the value to match.
std::string withError(const Estimate& estimate);

}  // namespace meander
