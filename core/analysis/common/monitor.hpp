#pragma once

#include <functional>
#include <vector>

#include "core/compute/backend.hpp"
#include "core/model/progress.hpp"

namespace meander {

/// Progress, and a look at the solver as it goes.
struct Monitor : Progress {
  /// Called on the working thread with the starting field and after each iteration. It may take snapshots, and may
  /// block to pause the solve.
  std::function<void(const Case&, const SolverState&, LiveSolve&)> onIteration;
};

/// Returns the solver's state at the start and after each iteration.
std::vector<SolverState> iterateToEnd(LiveSolve& solve, Case which, const Monitor& monitor);

}  // namespace meander
