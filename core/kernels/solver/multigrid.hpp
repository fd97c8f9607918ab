#pragma once

#include "core/kernels/solver/hierarchy.hpp"

/// The preconditioner, in single precision: aggregation multigrid with one damped Jacobi sweep before and after each
/// coarse correction. A coarse level is solved by two steps of flexible CG (the K-cycle of Notay and Vassilevski 2008),
/// which keeps the iteration count flat as the sample grows. A cycle never waits for the host.
namespace meander::kernels {

template <class Ex>
void solveLevel(Ex& ex, const CoarseLevels<Ex>& levels, std::size_t index);

/// Improves the `guess` of `level` by `levels[next]` and those below it. The caller then takes `smooth` as the
/// cycle's result.
template <class Ex, class View>
void correctFromBelow(Ex& ex, const Level<Ex, View>& level, const CoarseLevels<Ex>& levels, std::size_t next) {
  const LevelView<View> fine = level.view;
  const LevelView<MatrixView> coarse = levels[next].view;
  if (coarse.matrix.rows == 0) return;
  const Aggregates<Ex>& aggregates = level.aggregates;
  const int* aggregateOf = aggregates.aggregateOf.data();
  const int* firstMember = aggregates.firstMember.data();
  const int* members = aggregates.members.data();
  ex.forEach(
      fine.threads(), MEANDER_LAMBDA(int thread) {
        fine.multiply(thread, fine.guess,
                      [&](int row, float product) { fine.residual[row] = fine.rhs[row] - product; });
      });
  const double size = static_cast<double>(fine.matrix.rows) / coarse.matrix.rows;
  const Teams teams(coarse.matrix.rows, coarse.matrix.rows < 1 << 16 ? 4 * size : size / 4);
  ex.forEach(
      teams.threads(coarse.matrix.rows), MEANDER_LAMBDA(int thread) {
        const Team team = teams.of(thread);
        float sum = 0;
        for (int k = firstMember[team.item] + team.lane, end = firstMember[team.item + 1]; k < end; k += team.size) {
          sum += fine.residual[members[k]];
        }
        sum = team.sum(sum);
        if (team.lane == 0) coarse.setRhs(team.item, sum);
      });
  solveLevel(ex, levels, next);
  const float boost = level.boost;
  ex.forEach(
      fine.matrix.rows, MEANDER_LAMBDA(int row) {
        const int below = aggregateOf[row];
        const float guess = fine.guess[row];
        if (below < 0) return;
        const KrylovScalars& shares = *coarse.scalars;
        fine.guess[row] =
            guess + boost * (shares.firstShare * coarse.first[below] + shares.secondShare * coarse.second[below]);
      });
}

/// One cycle from the level's `rhs`.
template <class Ex>
void cycleInto(Ex& ex, const CoarseLevels<Ex>& levels, std::size_t index, float* result) {
  const LevelView<MatrixView> level = levels[index].view;
  correctFromBelow(ex, levels[index], levels, index + 1);
  ex.forEach(
      level.threads(),
      MEANDER_LAMBDA(int thread) { level.smooth(thread, [&](int row, float value) { result[row] = value; }); });
}

template <class Ex>
void solveLevel(Ex& ex, const CoarseLevels<Ex>& levels, std::size_t index) {
  const LevelView<MatrixView> level = levels[index].view;
  if (index + 1 == levels.size())
    return applyInverse(ex, level.matrix.rows, levels[index].inverse.data(), level.rhs, level.first);
  cycleInto(ex, levels, index, level.first);
  ex.template reduceThen<Total<Vec3>>(
      level.threads(),
      MEANDER_LAMBDA(int thread, Total<Vec3>& part) {
        level.multiply(thread, level.first, [&](int row, float product) {
          part.value += Vec3{product, level.rhs[row], 0} * level.first[row];
          level.firstProduct[row] = product;
        });
      },
      MEANDER_LAMBDA(const Total<Vec3>& whole) {
        const double energy = whole.value.x;
        *level.scalars = {energy, energy > 0 ? static_cast<float>(whole.value.y / energy) : 0, 0};
      });
  if (!levels[index].twoSteps) return;

  ex.forEach(
      level.matrix.rows, MEANDER_LAMBDA(int row) {
        level.setRhs(row, level.rhs[row] - level.scalars->firstShare * level.firstProduct[row]);
      });
  cycleInto(ex, levels, index, level.second);
  ex.template reduceThen<Total<Vec3>>(
      level.threads(),
      MEANDER_LAMBDA(int thread, Total<Vec3>& part) {
        level.multiply(thread, level.second, [&](int row, float product) {
          part.value += Vec3{product, level.rhs[row], level.firstProduct[row]} * level.second[row];
        });
      },
      MEANDER_LAMBDA(const Total<Vec3>& whole) {
        KrylovScalars& scalars = *level.scalars;
        if (scalars.firstEnergy <= 0) return;
        const double overlap = whole.value.z / scalars.firstEnergy;
        const double energy = whole.value.x - overlap * whole.value.z;
        // A second direction that all but repeats the first holds only rounding.
        if (energy <= 1e-5 * whole.value.x) return;
        scalars.secondShare = static_cast<float>(whole.value.y / energy);
        scalars.firstShare -= static_cast<float>(overlap * whole.value.y / energy);
      });
}

}  // namespace meander::kernels
