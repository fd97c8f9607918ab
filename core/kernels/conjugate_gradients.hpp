#pragma once

#include <optional>

#include "core/kernels/multigrid.hpp"

/// Flexible preconditioned CG on a circuit's potential. Directions are single precision; their products, the residual,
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

  MEANDER_HD void merge(const TrueResidual& other) {
    squared += other.squared;
    dissipation += other.dissipation;
    rowsAboveRounding += other.rowsAboveRounding;
  }
};

template <class Ex>
class ConjugateGradients {
 public:
  /// `scale` brings the greatest conductance to 1.
  ConjugateGradients(Ex& ex, const CircuitView& circuit, double scale)
      : ex_(ex),
        circuit_(circuit),
        scale_(scale),
        system_(assembleSystem(ex, circuit, scale)),
        residual_(ex, system_.atomOf.size()) {
    const TrueResidual start = measureResidual();
    startResidual_ = std::sqrt(start.squared);
    const bool solved = start.rowsAboveRounding == 0;
    state_ = {0, solved, solved, solved ? 0.0 : 1.0, start.dissipation / scale};
    if (solved) return;
    const int rows = system_.matrix.rows();
    levels_ = buildHierarchy(ex, std::move(system_.matrix));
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
              now.dissipation / scale_};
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
    state_.current = truth.dissipation / scale_;
    state_.converged =
        (residualIsSmall(truth.dissipation) || truth.rowsAboveRounding == 0) && errorIsSmall(truth.dissipation);
    state_.finished = state_.converged || state_.iterations >= kMaxIterations || !std::isfinite(state_.residual);
    if (!state_.finished) restart(truth);
  }

  // The rest is public only because nvcc wants that of functions with kernel lambdas.

  /// From the graph itself, in double precision.
  TrueResidual measureResidual() {
    const CircuitView circuit = circuit_;
    const double scale = scale_;
    const int* unknownOf = system_.unknownOf.data();
    double* residual = residual_.data();
    return ex_.template reduce<TrueResidual>(
        circuit.graph.atoms, MEANDER_LAMBDA(int atom, TrueResidual& part) {
          if (!circuit.state[atom].connected) return;
          double inflow = 0;
          double diagonal = 0;
          for (const Link link : circuit.graph.links(atom)) {
            if (!circuit.keeps(atom, link)) continue;
            const double conductance = circuit.graph.conductance(link) * scale;
            const double rise = circuit.rise(atom, link);
            inflow += conductance * rise;
            diagonal += conductance;
            part.dissipation += conductance * rise * rise / 2;
          }
          if (unknownOf[atom] < 0) return;
          residual[unknownOf[atom]] = inflow;
          part.squared += inflow * inflow;
          part.rowsAboveRounding += std::abs(inflow) <= 4e-15 * diagonal ? 0 : 1;
        });
  }

  void restart(const TrueResidual& truth) {
    const LevelView finest = levels_.front().view;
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
    const LevelView finest = levels_.front().view;
    const int rows = finest.matrix.rows;
    const int* atomOf = system_.atomOf.data();
    double* potential = circuit_.potential;
    double* residual = residual_.data();
    double* product = product_.data();
    float* direction = direction_.data();
    float* preconditioned = finest.residual;  // Free again once the cycle has gone down.
    CgScalars* scalars = scalars_.data();

    correctFromBelow(ex_, levels_, 0);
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
          product[row] = finest.matrix.apply<double>(row, direction);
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
          potential[atomOf[row]] += scalars->stepLength * direction[row];
          residual[row] = remaining;
          finest.setRhs(row, static_cast<float>(remaining));
          part.value += remaining * remaining;
        },
        MEANDER_LAMBDA(const Total<double>& whole) { scalars->squaredResidual = whole.value; });
  }

 private:
  Ex& ex_;
  CircuitView circuit_;
  double scale_;
  System<Ex> system_;
  Buffer<Ex, double> residual_;
  Buffer<Ex, double> product_;
  Buffer<Ex, float> direction_;
  Buffer<Ex, CgScalars> scalars_;
  Hierarchy<Ex> levels_;
  std::optional<typename Ex::Recording> iteration_;
  SolverState state_;
  double startResidual_ = 0;
  double restartDissipation_ = 0;
};

}  // namespace meander::kernels
