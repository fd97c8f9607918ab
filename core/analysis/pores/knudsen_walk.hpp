#pragma once

#include "core/analysis/pores/walk_record.hpp"
#include "core/compute/pore_backend.hpp"
#include "core/model/progress.hpp"

namespace meander {

/// Bounds a walk by its work (see op::WalkerReport), not by the clock, so that it repeats on any machine.
struct WalkBudget {
  double most;
  double ample;       ///< Up to this, a walk is made longer than it shows a need to be.
  int fewestWalkers;  ///< A long walk is paid for with fewer walkers, down to these.

  static WalkBudget of(std::string_view backend);
};

struct WalkRequest {
  Grid grid;
  Case which;
  std::int64_t seed = 1;
  double meanFreePath = kInfinity;
  double finestPath = 0;  ///< The shortest mean free path that the walls' shape is known well enough for.
  WalkBudget budget{};
};

struct WalkResult {
  enum class Outcome {
    Settled,
    Unsettled,  ///< The budget ended while the slope still changed.
    NoWalls,
    FewWalls,  ///< A few flights would exceed the budget.
    NoPlace,
    Diverges
  };

  Outcome outcome = Outcome::Settled;
  WalkEstimate estimate;
  double meanFreePath = kInfinity;  ///< That the walkers had: longer than the one asked for, if that is too short.
};

/// While it lives, a solved problem holds walkers.
class Walkers {
 public:
  explicit Walkers(PoreProblem& problem) : problem_(problem) {}
  ~Walkers();
  Walkers(const Walkers&) = delete;
  Walkers& operator=(const Walkers&) = delete;

  template <op::MovesWalkers Op>
  typename Op::Result run(const Op& operation, const std::stop_token& stop) {
    return problem_.run(operation, stop);
  }

 private:
  PoreProblem& problem_;
};

/// Walks until the mean squared displacement is straight and its slope known to 1%, or the budget is spent.
WalkResult walkPores(PoreProblem& problem, const WalkRequest& request, const Progress& progress);

}  // namespace meander
