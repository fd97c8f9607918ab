#pragma once

#include <optional>
#include <utility>

#include "core/kernels/solver/multigrid.hpp"

/// Flexible preconditioned CG on a network's potential. The potential and all sums are double precision; directions,
/// their products and the running residual are single. Only the true residual, taken afresh in double, can end a solve,
/// and the steps start again from it if it disagrees: rounding costs speed at most, never accuracy.
namespace meander::kernels {

inline constexpr double kResidualTolerance = 1e-6;
inline constexpr double kDissipationTolerance = 1e-9;
/// Of the residual over the current. Where conductances differ widely, the starting residual is far above the current,
/// and the other two tests would leave the currents in the strongest edges as noise.
inline constexpr double kBalanceTolerance = 1e-5;
inline constexpr int kMaxIterations = 2000;

/// Lives in the executor's memory. All is in scaled conductances.
struct CgScalars {
  double errorEstimate = 0;    ///< r·z before the last step.
  double directionEnergy = 0;  ///< p·Ap; 0 starts a new sequence of directions.
  double squaredResidual = 0;
  double dissipation = 0;
  float stepLength = 0;
  float carryOver = 0;  ///< How much of the last direction the next one keeps.
};

inline bool errorIsSmall(const CgScalars& scalars) {
  return std::abs(scalars.errorEstimate) <= kDissipationTolerance * scalars.dissipation;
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
      : ex_(ex), equations_(std::move(equations)), product_(ex, equations_.matrix().rows) {
    const TrueResidual start = measureResidual();
    startResidual_ = std::sqrt(start.squared);
    const bool solved = start.rowsAboveRounding == 0;
    state_ = {0, solved, solved, solved ? 0.0 : 1.0, start.dissipation / equations_.scale};
    if (solved) return;
    const int rows = equations_.matrix().rows;
    levels_ = buildHierarchy(ex, equations_.matrix());
    direction_ = filled(ex, rows, 0.0F);
    scalars_ = Buffer<Ex, CgScalars>(ex, 1);
    restart(start);
    precondition_.emplace(ex.record([this] { precondition(); }));
  }

  ConjugateGradients(const ConjugateGradients&) = delete;
  ConjugateGradients& operator=(const ConjugateGradients&) = delete;

  const SolverState& state() const { return state_; }

  /// Needs a solve that has not finished.
  void step() {
    if (!std::exchange(preconditioned_, false)) (*precondition_)();
    descend();
    const CgScalars now = fetch(ex_, scalars_.data());
    state_ = {state_.iterations + 1, false, false, std::sqrt(now.squaredResidual) / startResidual_,
              now.dissipation / equations_.scale};
    const auto residualIsSmall = [&](double dissipation) {
      return state_.residual <= std::min(kResidualTolerance, kBalanceTolerance * dissipation / startResidual_);
    };
    const bool looksDone = residualIsSmall(now.dissipation) && errorIsSmall(now);
    // The running dissipation is a difference, good only while it is not far below where it started.
    // The running residual gathers the rounding of the best edges' currents, which the weakest must not be left to
    // carry.
    const double trustedDrop = std::min(1e-9 * levels_.finest.aggregates.contrast, 1e-3);
    const bool drifted = !(now.dissipation > 1e-4 * lastTruth_.dissipation) ||
                         now.squaredResidual < trustedDrop * trustedDrop * lastTruth_.squared;
    if (!looksDone && !drifted && state_.iterations < kMaxIterations) return;

    const TrueResidual truth = measureResidual();
    state_.residual = std::sqrt(truth.squared) / startResidual_;
    state_.current = truth.dissipation / equations_.scale;
    restart(truth);
    // Rounding in the running residual can hide an error in weak edges, so the estimate is taken afresh too.
    (*precondition_)();
    preconditioned_ = true;
    state_.converged = (residualIsSmall(truth.dissipation) || truth.rowsAboveRounding == 0) &&
                       errorIsSmall(fetch(ex_, scalars_.data()));
    state_.finished = state_.converged || state_.iterations >= kMaxIterations || !std::isfinite(state_.residual);
  }

  // The rest is public only because nvcc wants that of functions with kernel lambdas.

  /// Leaves it in `product_`, for a restart.
  TrueResidual measureResidual() { return equations_.measureResidual(ex_, product_.data()); }

  void restart(const TrueResidual& truth) {
    const LevelView<View> finest = levels_.finest.view;
    const float* residual = product_.data();
    CgScalars* scalars = scalars_.data();
    ex_.forEach(
        finest.matrix.rows, MEANDER_LAMBDA(int row) {
          finest.setRhs(row, residual[row]);
          if (row == 0) *scalars = {0, 0, truth.squared, truth.dissipation};
        });
    lastTruth_ = truth;
  }

  /// Leaves z in the finest level's `residual`, which is free again once the cycle has gone down.
  void precondition() {
    const LevelView<View> finest = levels_.finest.view;
    const float* product = product_.data();
    CgScalars* scalars = scalars_.data();
    correctFromBelow(ex_, levels_.finest, levels_.coarse, 0);
    ex_.template reduceThen<Total<Vec3>>(
        finest.threads(),
        MEANDER_LAMBDA(int thread, Total<Vec3>& part) {
          finest.smooth(thread, [&](int row, float z) {
            part.value.x += static_cast<double>(z) * finest.rhs[row];
            part.value.y += static_cast<double>(z) * product[row];
            finest.residual[row] = z;
          });
        },
        MEANDER_LAMBDA(const Total<Vec3>& whole) {
          scalars->errorEstimate = whole.value.x;
          scalars->carryOver =
              scalars->directionEnergy > 0 ? static_cast<float>(-whole.value.y / scalars->directionEnergy) : 0;
        });
  }

  void descend() {
    const LevelView<View> finest = levels_.finest.view;
    const int rows = finest.matrix.rows;
    const auto potential = equations_.unknowns();
    float* product = product_.data();
    float* direction = direction_.data();
    CgScalars* scalars = scalars_.data();
    ex_.forEach(
        rows, MEANDER_LAMBDA(int row) { direction[row] = finest.residual[row] + scalars->carryOver * direction[row]; });
    ex_.template reduceThen<Total<double>>(
        finest.threads(),
        MEANDER_LAMBDA(int thread, Total<double>& part) {
          finest.multiply(thread, direction, [&](int row, float value) {
            part.value += static_cast<double>(value) * direction[row];
            product[row] = value;
          });
        },
        MEANDER_LAMBDA(const Total<double>& whole) {
          scalars->directionEnergy = whole.value;
          scalars->stepLength = whole.value > 0 ? static_cast<float>(scalars->errorEstimate / whole.value) : 0;
          scalars->dissipation -= scalars->stepLength * scalars->errorEstimate;
        });
    ex_.template reduceThen<Total<double>>(
        rows,
        MEANDER_LAMBDA(int row, Total<double>& part) {
          // Every load comes before the first store, so that they overlap.
          const float remaining = finest.rhs[row] - scalars->stepLength * product[row];
          double& place = potential[row];
          const double moved = place + static_cast<double>(scalars->stepLength) * direction[row];
          finest.setRhs(row, remaining);
          place = moved;
          part.value += static_cast<double>(remaining) * remaining;
        },
        MEANDER_LAMBDA(const Total<double>& whole) { scalars->squaredResidual = whole.value; });
  }

 private:
  Ex& ex_;
  Equations equations_;
  Buffer<Ex, float> product_;
  Buffer<Ex, float> direction_;
  Buffer<Ex, CgScalars> scalars_;
  Hierarchy<Ex, View> levels_;
  std::optional<typename Ex::Recording> precondition_;
  bool preconditioned_ = false;  ///< The next step's cycle has run already.
  SolverState state_;
  double startResidual_ = 0;
  TrueResidual lastTruth_;
};

}  // namespace meander::kernels
