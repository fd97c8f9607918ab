#pragma once

#include <optional>

#include "core/kernels/multigrid.hpp"

/// Flexible preconditioned CG on a network's potential. Directions are single precision; their products, the residual,
/// the potential and all sums are double, so rounding a direction costs speed at most, never accuracy.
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
  double stepLength = 0;
  double squaredResidual = 0;
  double dissipation = 0;
  float carryOver = 0;  ///< How much of the last direction the next one keeps.
};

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
///   measureResidual(ex, residual)  writes each row's net inflow, in double precision, and returns a TrueResidual
template <class Ex, class Equations>
class ConjugateGradients {
 public:
  using View = decltype(std::declval<Equations>().matrix());

  ConjugateGradients(Ex& ex, Equations equations)
      : ex_(ex), equations_(std::move(equations)), residual_(ex, equations_.matrix().rows) {
    const TrueResidual start = measureResidual();
    startResidual_ = std::sqrt(start.squared);
    const bool solved = start.rowsAboveRounding == 0;
    state_ = {0, solved, solved, solved ? 0.0 : 1.0, start.dissipation / equations_.scale};
    if (solved) return;
    const int rows = equations_.matrix().rows;
    levels_ = buildHierarchy(ex, equations_.matrix());
    direction_ = filled(ex, rows, 0.0F);
    product_ = filled(ex, rows, 0.0);
    scalars_ = Buffer<Ex, CgScalars>(ex, 1);
    restart(start);
    iteration_.emplace(ex.record([this] { iterate(); }));
  }

  ConjugateGradients(const ConjugateGradients&) = delete;
  ConjugateGradients& operator=(const ConjugateGradients&) = delete;

  const SolverState& state() const { return state_; }

  /// Needs a solve that has not finished.
  void step() {
    (*iteration_)();
    const CgScalars now = fetch(ex_, scalars_.data());
    state_ = {state_.iterations + 1, false, false, std::sqrt(now.squaredResidual) / startResidual_,
              now.dissipation / equations_.scale};
    const auto errorIsSmall = [&](double dissipation) {
      return std::abs(now.errorEstimate) <= kDissipationTolerance * dissipation;
    };
    const auto residualIsSmall = [&](double dissipation) {
      return state_.residual <= std::min(kResidualTolerance, kBalanceTolerance * dissipation / startResidual_);
    };
    const bool looksDone = residualIsSmall(now.dissipation) && errorIsSmall(now.dissipation);
    // The running dissipation is a difference, good only while it is not far below where it started.
    const bool drifted = !(now.dissipation > 1e-4 * restartDissipation_);
    if (!looksDone && !drifted && state_.iterations < kMaxIterations) return;

    const TrueResidual truth = measureResidual();
    state_.residual = std::sqrt(truth.squared) / startResidual_;
    state_.current = truth.dissipation / equations_.scale;
    state_.converged =
        (residualIsSmall(truth.dissipation) || truth.rowsAboveRounding == 0) && errorIsSmall(truth.dissipation);
    state_.finished = state_.converged || state_.iterations >= kMaxIterations || !std::isfinite(state_.residual);
    if (!state_.finished) restart(truth);
  }

  // The rest is public only because nvcc wants that of functions with kernel lambdas.

  TrueResidual measureResidual() { return equations_.measureResidual(ex_, residual_.data()); }

  void restart(const TrueResidual& truth) {
    const LevelView<View> finest = levels_.finest.view;
    const double* residual = residual_.data();
    CgScalars* scalars = scalars_.data();
    ex_.forEach(
        finest.matrix.rows, MEANDER_LAMBDA(int row) {
          finest.setRhs(row, static_cast<float>(residual[row]));
          if (row == 0) *scalars = {0, 0, 0, truth.squared, truth.dissipation, 0};
        });
    restartDissipation_ = truth.dissipation;
  }

  void iterate() {
    const LevelView<View> finest = levels_.finest.view;
    const int rows = finest.matrix.rows;
    const auto potential = equations_.unknowns();
    double* residual = residual_.data();
    double* product = product_.data();
    float* direction = direction_.data();
    float* preconditioned = finest.residual;  // Free again once the cycle has gone down.
    CgScalars* scalars = scalars_.data();

    correctFromBelow(ex_, levels_.finest, levels_.coarse, 0);
    ex_.template reduceThen<Total<Vec3>>(
        rows,
        MEANDER_LAMBDA(int row, Total<Vec3>& part) {
          const float z = finest.smoothed(row);
          preconditioned[row] = z;
          part.value.x += static_cast<double>(z) * finest.rhs[row];
          part.value.y += z * product[row];
        },
        MEANDER_LAMBDA(const Total<Vec3>& whole) {
          scalars->errorEstimate = whole.value.x;
          scalars->carryOver =
              scalars->directionEnergy > 0 ? static_cast<float>(-whole.value.y / scalars->directionEnergy) : 0;
        });
    ex_.forEach(
        rows, MEANDER_LAMBDA(int row) { direction[row] = preconditioned[row] + scalars->carryOver * direction[row]; });
    ex_.template reduceThen<Total<double>>(
        rows,
        MEANDER_LAMBDA(int row, Total<double>& part) {
          product[row] = finest.matrix.template apply<double>(row, direction);
          part.value += product[row] * direction[row];
        },
        MEANDER_LAMBDA(const Total<double>& whole) {
          scalars->directionEnergy = whole.value;
          scalars->stepLength = whole.value > 0 ? scalars->errorEstimate / whole.value : 0;
          scalars->dissipation -= scalars->stepLength * scalars->errorEstimate;
        });
    ex_.template reduceThen<Total<double>>(
        rows,
        MEANDER_LAMBDA(int row, Total<double>& part) {
          const double remaining = residual[row] - scalars->stepLength * product[row];
          potential[row] += scalars->stepLength * direction[row];
          residual[row] = remaining;
          finest.setRhs(row, static_cast<float>(remaining));
          part.value += remaining * remaining;
        },
        MEANDER_LAMBDA(const Total<double>& whole) { scalars->squaredResidual = whole.value; });
  }

 private:
  Ex& ex_;
  Equations equations_;
  Buffer<Ex, double> residual_;
  Buffer<Ex, double> product_;
  Buffer<Ex, float> direction_;
  Buffer<Ex, CgScalars> scalars_;
  Hierarchy<Ex, View> levels_;
  std::optional<typename Ex::Recording> iteration_;
  SolverState state_;
  double startResidual_ = 0;
  double restartDissipation_ = 0;
};

}  // namespace meander::kernels
