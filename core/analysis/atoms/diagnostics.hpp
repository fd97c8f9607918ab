#pragma once

#include <span>

#include "core/analysis/atoms/structure.hpp"
#include "core/model/row.hpp"

/// The warnings that every result gets, each with its threshold.
namespace meander {

void diagnoseNetwork(const Structure& structure, std::vector<Notice>& notices);

/// Says where the cell was opened and, if the electrodes cannot be placed, why.
void diagnoseElectrodes(const Structure& structure, const Verdict& verdict, Row& row);

/// Says what is lost where the two sets overlap in height.
void diagnoseNamedElectrodes(const Verdict& verdict, Row& row);

/// Warns of an electrode that holds too few atoms.
void diagnoseRoughness(const Verdict& verdict, Row& row);

/// For a row whose numbers are in place.
void diagnoseResult(const Structure& structure, const Verdict& verdict, Row& row);

/// False, with a warning in the row, for a periodic case along an axis that is not periodic.
bool admitsCase(const Cell& cell, Row& row);

/// Warns if it has not converged.
void addSolverState(const SolverState& last, Row& row);

/// Compares the two boundary conditions of each axis.
void diagnoseBoundaries(std::span<Row> rows);

}  // namespace meander
