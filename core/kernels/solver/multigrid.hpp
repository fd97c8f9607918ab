#pragma once

#include "core/kernels/solver/hierarchy.hpp"

/// The preconditioner M⁻¹, in single precision: aggregation multigrid. One cycle on a level's A x = b is
///
///   x = S b                  a damped Jacobi sweep from 0    LevelView::setRhs
///   b' = Pᵀ (b − A x)        restriction                     restrictResidual
///   A' x' = b'               the coarse problem              solveLevel
///   x ← x + ω P x'           prolongation                    prolongCorrection
///   M⁻¹b = x + S (b − A x)   a second sweep                  LevelView::smooth
///
/// P gives each row the value of its aggregate, and A' = Pᵀ A P. A coarse level is solved by one or two steps of
/// flexible CG (the K-cycle of Notay and Vassilevski 2008), which keeps the iteration count flat as the sample grows.
/// A cycle never waits for the host.
namespace meander::kernels {

template <class Ex>
void solveLevel(Ex& ex, const CoarseLevels<Ex>& levels, std::size_t index);

/// For a launch over the members of each aggregate.
template <class Ex, class View>
Teams teamsForMembers(const Level<Ex, View>& level, const Level<Ex, MatrixView>& below) {
  const int count = below.view.matrix.rows;
  const double size = static_cast<double>(level.view.matrix.rows) / count;
  if (!std::is_same_v<View, MatrixView>) return {};
  return {count, count < 1 << 16 ? 4 * size : size / 4};
}

/// b' = Pᵀ (b − A x)
template <class Ex, class View>
void restrictResidual(Ex& ex, const Level<Ex, View>& level, const Level<Ex, MatrixView>& below) {
  const LevelView<View> fine = level.view;
  const LevelView<MatrixView> coarse = below.view;
  const auto members = level.aggregates.rows();
  float* r = fine.scratch;

  // r = b − A x
  ex.forEachLight(
      fine.threads(), MEANDER_LAMBDA(int thread) {
        fine.multiply(thread, fine.x, [&](int row, float ax) { r[row] = fine.b[row] - ax; });
      });

  // b' = Pᵀ r, the sum of r over each aggregate
  const Teams teams = teamsForMembers(level, below);
  ex.forEachLight(
      inWholeWarps(teams.threads(coarse.matrix.rows)), MEANDER_LAMBDA(int thread) {
        const Team team = teams.of(thread);
        const bool exists = team.item < coarse.matrix.rows;
        const float sum = sumWithHelp(team, exists ? members.sizeOf(team.item) : 0, [&](const Team& helpers) {
          float part = 0;
          members.forEach(helpers.item, [&](int row) { part += r[row]; }, helpers.lane, helpers.size);
          return part;
        });
        if (exists && team.lane == 0) coarse.setRhs(team.item, sum);
      });
}

/// ω x', where x' = α₁ z₁ + α₂ z₂
struct Correction {
  LevelView<MatrixView> coarse;
  float omega;

  MEANDER_KERNEL float operator[](int row) const {
    return omega * (coarse.scalars->alpha1 * coarse.z1[row] + coarse.scalars->alpha2 * coarse.z2[row]);
  }
};

/// x ← x + ω P x'
template <class Ex>
void prolongCorrection(Ex& ex, const Level<Ex, MatrixView>& level, const Level<Ex, MatrixView>& below) {
  const Correction correction{below.view, level.boost};
  const int* aggregateOf = level.aggregates.aggregateOf.data();
  float* x = level.view.x;
  ex.forEachLight(
      level.view.matrix.rows, MEANDER_LAMBDA(int row) {
        const int coarseRow = aggregateOf[row];
        const float before = x[row];
        if (coarseRow >= 0) x[row] = before + correction[coarseRow];
      });
}

/// The same where rows do not know their aggregate.
template <class Ex, class View>
void prolongCorrection(Ex& ex, const Level<Ex, View>& level, const Level<Ex, MatrixView>& below) {
  const Correction correction{below.view, level.boost};
  const auto members = level.aggregates.rows();
  float* x = level.view.x;
  ex.forEachLight(
      below.view.matrix.rows, MEANDER_LAMBDA(int aggregate) {
        const float rise = correction[aggregate];
        members.forEach(aggregate, [&](int row) { x[row] += rise; });
      });
}

/// All that a cycle on `level` does between its two sweeps. `levels[next]` is the level below it.
template <class Ex, class View>
void correctFromBelow(Ex& ex, const Level<Ex, View>& level, const CoarseLevels<Ex>& levels, std::size_t next) {
  if (levels[next].view.matrix.rows == 0) return;
  restrictResidual(ex, level, levels[next]);
  solveLevel(ex, levels, next);
  prolongCorrection(ex, level, levels[next]);
}

/// z = M⁻¹b
template <class Ex>
void cycleInto(Ex& ex, const CoarseLevels<Ex>& levels, std::size_t index, float* z) {
  const LevelView<MatrixView> level = levels[index].view;
  correctFromBelow(ex, levels[index], levels, index + 1);
  ex.forEachLight(
      level.threads(),
      MEANDER_LAMBDA(int thread) { level.smooth(thread, [&](int row, float value) { z[row] = value; }); });
}

/// The first step of CG from 0, which gives α₁ z₁.
template <class Ex>
void takeFirstStep(Ex& ex, const CoarseLevels<Ex>& levels, std::size_t index) {
  const LevelView<MatrixView> level = levels[index].view;

  // z₁ = M⁻¹b
  cycleInto(ex, levels, index, level.z1);

  // q₁ = A z₁
  // α₁ = z₁·b / z₁·q₁
  ex.template reduceThen<Total<Vec3>>(
      level.threads(),
      MEANDER_LAMBDA(int thread, Total<Vec3>& part) {
        level.multiply(thread, level.z1, [&](int row, float q1) {
          part.value += Vec3{q1, level.b[row], 0} * level.z1[row];
          level.q1[row] = q1;
        });
      },
      MEANDER_LAMBDA(const Total<Vec3>& whole) {
        const double z1q1 = whole.value.x;
        const double z1b = whole.value.y;
        *level.scalars = {z1q1, z1q1 > 0 ? static_cast<float>(z1b / z1q1) : 0, 0};
      });
}

/// The second step, along p = z₂ − γ z₁, which is conjugate to z₁. It is never formed: α₁ takes its share of z₁.
template <class Ex>
void takeSecondStep(Ex& ex, const CoarseLevels<Ex>& levels, std::size_t index) {
  const LevelView<MatrixView> level = levels[index].view;

  // r = b − α₁ q₁, in b's place
  ex.forEachLight(
      level.matrix.rows,
      MEANDER_LAMBDA(int row) { level.setRhs(row, level.b[row] - level.scalars->alpha1 * level.q1[row]); });

  // z₂ = M⁻¹r
  cycleInto(ex, levels, index, level.z2);

  // q₂ = A z₂
  // γ = z₂·q₁ / z₁·q₁
  // α₂ = z₂·r / p·Ap, where p·Ap = z₂·q₂ − γ z₂·q₁
  // α₁ ← α₁ − γ α₂
  ex.template reduceThen<Total<Vec3>>(
      level.threads(),
      MEANDER_LAMBDA(int thread, Total<Vec3>& part) {
        level.multiply(thread, level.z2,
                       [&](int row, float q2) { part.value += Vec3{q2, level.b[row], level.q1[row]} * level.z2[row]; });
      },
      MEANDER_LAMBDA(const Total<Vec3>& whole) {
        KrylovScalars& scalars = *level.scalars;
        if (scalars.z1q1 <= 0) return;
        const double z2q2 = whole.value.x;
        const double z2r = whole.value.y;
        const double z2q1 = whole.value.z;
        const double gamma = z2q1 / scalars.z1q1;
        const double pAp = z2q2 - gamma * z2q1;
        // A second direction that all but repeats the first holds only rounding.
        if (pAp <= 1e-5 * z2q2) return;
        scalars.alpha2 = static_cast<float>(z2r / pAp);
        scalars.alpha1 -= static_cast<float>(gamma * z2r / pAp);
      });
}

/// Approximates A⁻¹b on a coarse level by α₁ z₁ + α₂ z₂.
template <class Ex>
void solveLevel(Ex& ex, const CoarseLevels<Ex>& levels, std::size_t index) {
  const Level<Ex, MatrixView>& level = levels[index];
  if (index + 1 == levels.size()) {
    // z₁ = A⁻¹b, while α₁ stays 1 and α₂ stays 0
    applyInverse(ex, level.view.matrix.rows, level.inverse.data(), level.view.b, level.view.z1);
    return;
  }
  takeFirstStep(ex, levels, index);
  if (level.twoSteps) takeSecondStep(ex, levels, index);
}

}  // namespace meander::kernels
