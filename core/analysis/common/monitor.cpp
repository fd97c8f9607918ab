#include "core/analysis/common/monitor.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/settings.hpp"

namespace meander {

std::vector<SolverState> iterateToEnd(LiveSolve& solve, Case which, const Monitor& monitor) {
  constexpr double kDecades = 6;  // That the residual must fall by.
  const std::string stage = fmt::format("Solving {} ({})", axisName(which.axis), nameOf(which.boundary));
  monitor.report(stage, 0);
  std::vector<SolverState> history{solve.advance(0, monitor.stop)};
  for (double done = 0;; history.push_back(solve.advance(1, monitor.stop))) {
    const SolverState& state = history.back();
    if (monitor.onIteration) monitor.onIteration(which, state, solve);
    done = std::clamp(-std::log10(state.residual) / kDecades, done, 1.0);
    monitor.report(stage, done);
    if (state.finished) return history;
  }
}

}  // namespace meander
