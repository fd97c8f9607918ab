#pragma once

#include "core/analysis/pores/knudsen_walk.hpp"
#include "core/analysis/pores/pore_space.hpp"
#include "core/analysis/pores/walker_paths.hpp"
#include "core/model/row.hpp"

/// Knudsen flow through a solved case. `solved` is null where the case has no path. These compute on the back end, so
/// they belong on the pipeline's thread.
namespace meander {

/// Adds `tau_knudsen`, `tau_knudsen_error`, `mean_chord` and `knudsen_diffusivity`, or a notice that says why not. The
/// budget is by default that of the back end.
void addKnudsenColumns(const PoreSpace& space, PoreProblem* solved, const MeasureSettings& settings,
                       const Progress& progress, Row& row, std::optional<WalkBudget> budget = {});

/// For the methods paragraph, with a leading space; empty if the row has no `tau_knudsen`.
std::string describeKnudsen(const PoreSpace& space, const MeasureSettings& settings, const Row& row);

/// The first flights of the first walkers.
std::vector<WalkerPath> traceWalkers(const PoreSpace& space, PoreProblem* solved, const MeasureSettings& settings,
                                     int count, int flights, const std::stop_token& stop);

}  // namespace meander
