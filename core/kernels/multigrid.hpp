#pragma once

#include "core/kernels/coarsening.hpp"
#include "core/kernels/dense_inverse.hpp"

/// The preconditioner, in single precision: aggregation multigrid with one damped Jacobi sweep before and after each
/// coarse correction. A coarse level is solved by two steps of flexible CG (the K-cycle of Notay and Vassilevski 2008),
/// which keeps the iteration count flat as the sample grows. A cycle never waits for the host.
namespace meander::kernels {

/// The scalars of a level's two steps. Its solution is firstShare · first + secondShare · second.
struct KrylovScalars {
  double firstEnergy = 0;
  float firstShare = 1;
  float secondShare = 0;
};

struct LevelView {
  MatrixView matrix;
  float* relaxation;  ///< The damping over the diagonal.
  float* rhs;
  float* guess;  ///< relaxation · rhs when a cycle starts; whoever writes `rhs` writes it too.
  float* residual;
  float* first;
  float* firstProduct;
  float* second;
  KrylovScalars* scalars;

  MEANDER_KERNEL void setRhs(int row, float value) const {
    rhs[row] = value;
    guess[row] = relaxation[row] * value;
  }

  /// One Jacobi sweep from `guess`.
  MEANDER_KERNEL float smoothed(int row) const {
    return guess[row] + relaxation[row] * (rhs[row] - matrix.apply<float>(row, guess));
  }
};

template <class Ex>
struct Level {
  Matrix<Ex> matrix;
  Buffer<Ex, float> vectors;
  Buffer<Ex, KrylovScalars> scalars;
  LevelView view{};
  Aggregates<Ex> aggregates;   ///< The next level's rows.
  Buffer<Ex, double> inverse;  ///< On the last level.
  bool twoSteps = false;
};

template <class Ex>
using Hierarchy = std::vector<Level<Ex>>;

template <class Ex>
Level<Ex> makeLevel(Ex& ex, Matrix<Ex> matrix, bool finest) {
  constexpr float kDamping = 0.8F;
  const std::size_t rows = matrix.rows();
  Level<Ex> level{std::move(matrix), Buffer<Ex, float>(ex, (finest ? 4 : 7) * rows), filled(ex, 1, KrylovScalars{})};
  const auto vector = [&](std::size_t k) {
    return k * rows < level.vectors.size() ? level.vectors.data() + k * rows : nullptr;
  };
  level.view = {level.matrix.view(), vector(0), vector(1), vector(2),           vector(3),
                vector(4),           vector(5), vector(6), level.scalars.data()};
  const LevelView view = level.view;
  ex.forEach(
      view.matrix.rows, MEANDER_LAMBDA(int row) {
        float links = 0;
        view.matrix.forEntries(row, [&](int, float weight) { links += weight; });
        view.relaxation[row] = 1 / (view.matrix.leak[row] + links / kDamping);
        if (view.second != nullptr) view.second[row] = 0;
      });
  return level;
}

template <class Ex>
Hierarchy<Ex> buildHierarchy(Ex& ex, Matrix<Ex> matrix) {
  constexpr int kDenseRows = 120;
  constexpr float kStrength = 0.25F;
  Hierarchy<Ex> levels;
  levels.push_back(makeLevel(ex, std::move(matrix), true));
  double visits = 1;
  do {
    Level<Ex>& fine = levels.back();
    const int rows = fine.matrix.rows();
    fine.aggregates = aggregate(ex, fine.view.matrix, kStrength);
    // With every link strong, the rows at least halve within two levels.
    if (fine.aggregates.count > 0.8 * rows) fine.aggregates = aggregate(ex, fine.view.matrix, 0);
    Level<Ex> coarse = makeLevel(ex, coarsen(ex, fine.view.matrix, fine.aggregates), false);
    // Two steps double the visits to all below, so they are taken only while the work per level keeps falling.
    coarse.twoSteps = std::pow(2 * visits, 1.4) * coarse.matrix.rows() <= levels.front().matrix.rows();
    if (coarse.twoSteps) visits *= 2;
    levels.push_back(std::move(coarse));
  } while (levels.back().matrix.rows() > kDenseRows);
  levels.back().inverse = denseInverse(ex, levels.back().matrix);
  return levels;
}

template <class Ex>
void solveLevel(Ex& ex, const Hierarchy<Ex>& levels, std::size_t index);

/// Improves a level's `guess` by the coarser levels. The caller then takes `smoothed` as the cycle's result.
template <class Ex>
void correctFromBelow(Ex& ex, const Hierarchy<Ex>& levels, std::size_t index) {
  const LevelView fine = levels[index].view;
  const LevelView coarse = levels[index + 1].view;
  if (coarse.matrix.rows == 0) return;
  const Aggregates<Ex>& aggregates = levels[index].aggregates;
  const int* aggregateOf = aggregates.aggregateOf.data();
  const int* firstMember = aggregates.firstMember.data();
  const int* members = aggregates.members.data();
  ex.forEach(
      fine.matrix.rows,
      MEANDER_LAMBDA(int row) { fine.residual[row] = fine.rhs[row] - fine.matrix.apply<float>(row, fine.guess); });
  ex.forEach(
      coarse.matrix.rows, MEANDER_LAMBDA(int row) {
        float sum = 0;
        for (int k = firstMember[row], end = firstMember[row + 1]; k < end; ++k) sum += fine.residual[members[k]];
        coarse.setRhs(row, sum);
      });
  solveLevel(ex, levels, index + 1);
  ex.forEach(
      fine.matrix.rows, MEANDER_LAMBDA(int row) {
        const int below = aggregateOf[row];
        if (below < 0) return;
        fine.guess[row] +=
            coarse.scalars->firstShare * coarse.first[below] + coarse.scalars->secondShare * coarse.second[below];
      });
}

template <class Ex>
void solveLevel(Ex& ex, const Hierarchy<Ex>& levels, std::size_t index) {
  const LevelView level = levels[index].view;
  const int rows = level.matrix.rows;
  if (index + 1 == levels.size()) {
    const double* inverse = levels[index].inverse.data();
    ex.forEach(
        rows, MEANDER_LAMBDA(int row) {
          double sum = 0;
          for (int k = 0; k < rows; ++k) sum += inverse[k * rows + row] * level.rhs[k];
          level.first[row] = static_cast<float>(sum);
        });
    return;
  }
  correctFromBelow(ex, levels, index);
  ex.forEach(rows, MEANDER_LAMBDA(int row) { level.first[row] = level.smoothed(row); });
  ex.template reduceThen<Total<Vec3>>(
      rows,
      MEANDER_LAMBDA(int row, Total<Vec3>& part) {
        level.firstProduct[row] = level.matrix.apply<float>(row, level.first);
        part.value += Vec3{level.firstProduct[row], level.rhs[row], 0} * level.first[row];
      },
      MEANDER_LAMBDA(const Total<Vec3>& whole) {
        const double energy = whole.value.x;
        *level.scalars = {energy, energy > 0 ? static_cast<float>(whole.value.y / energy) : 0, 0};
      });
  if (!levels[index].twoSteps) return;

  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        level.setRhs(row, level.rhs[row] - level.scalars->firstShare * level.firstProduct[row]);
      });
  correctFromBelow(ex, levels, index);
  ex.forEach(rows, MEANDER_LAMBDA(int row) { level.second[row] = level.smoothed(row); });
  ex.template reduceThen<Total<Vec3>>(
      rows,
      MEANDER_LAMBDA(int row, Total<Vec3>& part) {
        part.value += Vec3{level.matrix.apply<float>(row, level.second), level.rhs[row], level.firstProduct[row]} *
                      level.second[row];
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
