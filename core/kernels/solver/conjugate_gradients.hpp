#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "core/kernels/solver/multigrid.hpp"

/// Flexible preconditioned conjugate gradients for A x = b, where x is a network's potential. One iteration is
///
///   z = M⁻¹r,     β = −z·q / p·q   precondition, with p and q from the iteration before
///   p ← z + β p                    updateDirection
///   q = A p,      α = r·z / p·q    findStepLength
///   x ← x + α p,  r ← r − α q      updateSolution
///
/// This β makes p conjugate to the last direction even though the multigrid cycle M⁻¹ is not linear.
///
/// x and all sums are in double precision; r, z, p and q are in single. Only the true residual b − A x, taken afresh in
/// double, can end a solve, and the iteration restarts from it if r disagrees: rounding costs speed at most, never
/// accuracy.
namespace meander::kernels {

inline constexpr double kResidualTolerance = 1e-6;
inline constexpr double kDissipationTolerance = 1e-9;
/// Of the residual over the current. Where conductances differ widely, the starting residual is far above the current,
/// and the other two tests would leave the currents in the strongest edges as noise.
inline constexpr double kBalanceTolerance = 1e-5;
inline constexpr int kMaxIterations = 2000;

/// Lives in the executor's memory. All is in scaled conductances.
struct CgScalars {
  double rz = 0;           ///< r·z before the last step, an estimate of how far the dissipation is above its least.
  double pq = 0;           ///< p·q; 0 starts a new sequence of directions.
  double rr = 0;           ///< r·r
  double dissipation = 0;  ///< D, which the solution minimises. It is negative where sources drive the current.
  float alpha = 0;
  float beta = 0;
};

inline bool errorIsSmall(const CgScalars& scalars) {
  return std::abs(scalars.rz) <= kDissipationTolerance * std::abs(scalars.dissipation);
}

struct TrueResidual {
  double squared = 0;
  double dissipation = 0;
  std::int64_t rowsAboveRounding = 0;

  MEANDER_HD void addRow(double inflow, double diagonal) {
    squared += inflow * inflow;
    rowsAboveRounding += std::abs(inflow) <= 4e-15 * diagonal ? 0 : 1;
  }
  MEANDER_HD void merge(const TrueResidual& other) {
    squared += other.squared;
    dissipation += other.dissipation;
    rowsAboveRounding += other.rowsAboveRounding;
  }
};

template <class View>
MEANDER_KERNEL float lastProduct([[maybe_unused]] const View& matrix, int row, [[maybe_unused]] const float* p,
                                 [[maybe_unused]] const float* q) {
  if constexpr (kRecomputesProduct<View>) {
    return matrix.apply(row, p);
  } else {
    return q[row];
  }
}

/// `Equations` offers:
///
///   matrix()                       a view such as MatrixView, its greatest weight about 1
///   scale                          what the true conductances were multiplied by
///   unknowns()                     a value whose [row] is that row's potential
///   measureResidual(ex, residual)  writes each row's net inflow, summed in double precision; gives a TrueResidual
template <class Ex, class Equations>
class ConjugateGradients {
 public:
  using View = decltype(std::declval<Equations>().matrix());

  ConjugateGradients(Ex& ex, Equations equations)
      : ex_(ex),
        equations_(std::move(equations)),
        ownQ_(ex, equations_.matrix().rows),
        q_(ownQ_.data()),
        afterStep_(ex) {
    const TrueResidual start = measureResidual();
    startResidual_ = std::sqrt(start.squared);
    const bool solved = start.rowsAboveRounding == 0;
    state_ = {0, solved, solved, solved ? 0.0 : 1.0, start.dissipation / equations_.scale};
    if (solved) return;
    const int rows = equations_.matrix().rows;
    if constexpr (kRecomputesProduct<View>) ownQ_ = {};
    levels_ = buildHierarchy(ex, equations_.matrix());
    r_ = levels_.finest.view.b;
    z_ = levels_.finest.view.scratch;
    if constexpr (kRecomputesProduct<View>) {
      q_ = z_;
      measureResidual();
    }
    p_ = filled(ex, rows, 0.0F);
    scalars_ = Buffer<Ex, CgScalars>(ex, 1);
    restart(start);
    iteration_.emplace(ex.record([this] {
      precondition();
      descend();
    }));
  }

  ConjugateGradients(const ConjugateGradients&) = delete;
  ConjugateGradients& operator=(const ConjugateGradients&) = delete;

  const SolverState& state() const { return state_; }

  /// One iteration. Needs a solve that has not finished.
  void step() {
    ex_.throwIfStopped();
    if (std::exchange(preconditioned_, false)) {
      descend();
    } else {
      (*iteration_)();
    }

    const CgScalars now = afterStep_.collect();
    state_ = {state_.iterations + 1, false, false, std::sqrt(now.rr) / startResidual_,
              now.dissipation / equations_.scale};
    const bool looksDone = residualIsSmall(now.dissipation) && errorIsSmall(now);
    if (looksDone || hasDrifted(now) || state_.iterations >= kMaxIterations) checkTrueResidual();
  }

  // The steps are public only because nvcc wants that of functions with kernel lambdas.

  /// z = M⁻¹r
  /// β = −z·q / p·q
  void precondition() {
    const LevelView<View> finest = levels_.finest.view;
    const float* r = r_;
    const float* p = p_.data();
    const float* q = q_;
    float* z = z_;
    CgScalars* scalars = scalars_.data();
    correctFromBelow(ex_, levels_.finest, levels_.coarse, 0);
    // The cycle's last sweep gives z, and the same pass sums r·z and z·q.
    ex_.template reduceThen<Total<Vec3>>(
        finest.threads(),
        MEANDER_LAMBDA(int thread, Total<Vec3>& part) {
          finest.smooth(thread, [&](int row, float zRow) {
            part.value.x += static_cast<double>(zRow) * r[row];
            part.value.y += static_cast<double>(zRow) * lastProduct(finest.matrix, row, p, q);
            z[row] = zRow;
          });
        },
        MEANDER_LAMBDA(const Total<Vec3>& whole) {
          const double zq = whole.value.y;
          scalars->rz = whole.value.x;
          scalars->beta = scalars->pq > 0 ? static_cast<float>(-zq / scalars->pq) : 0;
        });
  }

  /// p ← z + β p
  void updateDirection() {
    const float* z = z_;
    float* p = p_.data();
    const CgScalars* scalars = scalars_.data();
    ex_.forEachLight(
        levels_.finest.view.matrix.rows, MEANDER_LAMBDA(int row) { p[row] = z[row] + scalars->beta * p[row]; });
  }

  /// q = A p
  /// α = r·z / p·q
  /// D ← D − α r·z
  void findStepLength() {
    const LevelView<View> finest = levels_.finest.view;
    const float* p = p_.data();
    float* q = q_;
    CgScalars* scalars = scalars_.data();
    ex_.template reduceThen<Total<double>>(
        finest.threads(),
        MEANDER_LAMBDA(int thread, Total<double>& part) {
          finest.multiply(thread, p, [&](int row, float qRow) {
            part.value += static_cast<double>(qRow) * p[row];
            q[row] = qRow;
          });
        },
        MEANDER_LAMBDA(const Total<double>& pq) {
          scalars->pq = pq.value;
          scalars->alpha = pq.value > 0 ? static_cast<float>(scalars->rz / pq.value) : 0;
          scalars->dissipation -= scalars->alpha * scalars->rz;
        });
  }

  /// x ← x + α p
  /// r ← r − α q
  void updateSolution() {
    const LevelView<View> finest = levels_.finest.view;
    const auto x = equations_.unknowns();
    const float* r = r_;
    const float* p = p_.data();
    const float* q = q_;
    CgScalars* scalars = scalars_.data();
    CgScalars* forHost = afterStep_.place();
    ex_.template reduceThen<Total<double>>(
        finest.matrix.rows,
        MEANDER_LAMBDA(int row, Total<double>& part) {
          // Every load comes before the first store, so that they overlap.
          const float rNext = r[row] - scalars->alpha * q[row];
          double& xRow = x[row];
          const double xNext = xRow + static_cast<double>(scalars->alpha) * p[row];
          finest.setRhs(row, rNext);
          xRow = xNext;
          part.value += static_cast<double>(rNext) * rNext;
        },
        MEANDER_LAMBDA(const Total<double>& rr) {
          scalars->rr = rr.value;
          *forHost = *scalars;
        });
  }

  /// r = b − A x, as `measureResidual` left it. The next β is 0.
  void restart(const TrueResidual& truth) {
    const LevelView<View> finest = levels_.finest.view;
    const float* residual = q_;
    CgScalars* scalars = scalars_.data();
    ex_.forEachLight(
        finest.matrix.rows, MEANDER_LAMBDA(int row) {
          finest.setRhs(row, residual[row]);
          if (row == 0) *scalars = {0, 0, truth.squared, truth.dissipation};
        });
    lastTruth_ = truth;
  }

 private:
  void descend() {
    updateDirection();
    findStepLength();
    updateSolution();
  }

  /// Leaves b − A x in q's place, since a restart has no use for q.
  TrueResidual measureResidual() { return equations_.measureResidual(ex_, q_); }

  bool residualIsSmall(double dissipation) const {
    return state_.residual <= std::min(kResidualTolerance, kBalanceTolerance * std::abs(dissipation) / startResidual_);
  }

  /// Whether D or r has fallen too far since the last restart to be trusted. D is a difference, good only while it is
  /// not far below where it started. r gathers the rounding of the best edges' currents, which the weakest must not be
  /// left to carry.
  bool hasDrifted(const CgScalars& now) const {
    const double trustedDrop = std::min(1e-9 * levels_.finest.aggregates.contrast, 1e-3);
    return !(std::abs(now.dissipation) > 1e-4 * lastTruth_.dissipation) ||
           now.rr < trustedDrop * trustedDrop * lastTruth_.squared;
  }

  /// Restarts from the true residual, and decides by it whether the solve is over.
  void checkTrueResidual() {
    const TrueResidual truth = measureResidual();
    state_.residual = std::sqrt(truth.squared) / startResidual_;
    state_.current = truth.dissipation / equations_.scale;
    restart(truth);
    // Rounding in r can hide an error in weak edges, so r·z is taken afresh too.
    precondition();
    preconditioned_ = true;
    state_.converged = (residualIsSmall(truth.dissipation) || truth.rowsAboveRounding == 0) &&
                       errorIsSmall(fetch(ex_, scalars_.data()));
    state_.finished = state_.converged || state_.iterations >= kMaxIterations || !std::isfinite(state_.residual);
  }

  Ex& ex_;
  Equations equations_;
  const float* r_ = nullptr;  ///< The finest level's right-hand side, written through its `setRhs`.
  float* z_ = nullptr;        ///< The finest level's scratch vector, which a cycle has finished with when z is due.
  Buffer<Ex, float> ownQ_;
  float* q_;
  Buffer<Ex, float> p_;
  Buffer<Ex, CgScalars> scalars_;
  Hierarchy<Ex, View> levels_;
  typename Ex::template Mailbox<CgScalars> afterStep_;
  std::optional<typename Ex::Recording> iteration_;
  bool preconditioned_ = false;  ///< The next step's cycle has run already.
  SolverState state_;
  double startResidual_ = 0;
  TrueResidual lastTruth_;
};

/// Takes up to `iterations` steps, with a new solver for `makeEquations()` if `kept` is null. Only a solver that can go
/// on is kept: one that has finished gives its memory back, and one that was stopped in mid-step has r and x at odds.
template <class Ex, class Solver, class MakeEquations>
SolverState advanceSolver(Ex& ex, std::unique_ptr<Solver>& kept, int iterations, const MakeEquations& makeEquations) {
  std::unique_ptr<Solver> solver = std::move(kept);
  if (!solver) solver = std::make_unique<Solver>(ex, makeEquations());
  for (int k = 0; k < iterations && !solver->state().finished; ++k) solver->step();
  const SolverState state = solver->state();
  if (!state.finished) kept = std::move(solver);
  return state;
}

}  // namespace meander::kernels
