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

template <class View>
struct LevelView {
  View matrix;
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
    return guess[row] + relaxation[row] * (rhs[row] - matrix.template apply<float>(row, guess));
  }
};

template <class Ex, class View>
struct Level {
  Buffer<Ex, float> vectors;
  Buffer<Ex, KrylovScalars> scalars;
  LevelView<View> view{};
  Aggregates<Ex> aggregates;   ///< The next level's rows.
  Matrix<Ex> matrix;           ///< What `view` shows, on all but the finest level.
  Buffer<Ex, double> inverse;  ///< On the last level.
  bool twoSteps = false;
};

template <class Ex>
using CoarseLevels = std::vector<Level<Ex, MatrixView>>;

template <class Ex, class View>
struct Hierarchy {
  Level<Ex, View> finest;
  CoarseLevels<Ex> coarse;
};

/// Gives a level its vectors. That is left until the coarser levels are built, whose set-up needs the memory.
template <class Ex, class View>
void equipLevel(Ex& ex, Level<Ex, View>& level, const View& matrix, bool finest) {
  constexpr float kDamping = 0.8F;
  const std::size_t rows = matrix.rows;
  level.vectors = Buffer<Ex, float>(ex, (finest ? 4 : 7) * rows);
  level.scalars = filled(ex, 1, KrylovScalars{});
  const auto vector = [&](std::size_t k) {
    return k * rows < level.vectors.size() ? level.vectors.data() + k * rows : nullptr;
  };
  level.view = {matrix,    vector(0), vector(1), vector(2),           vector(3),
                vector(4), vector(5), vector(6), level.scalars.data()};
  const LevelView<View> view = level.view;
  ex.forEach(
      view.matrix.rows, MEANDER_LAMBDA(int row) {
        float links = 0;
        view.matrix.forEntries(row, [&](int, float weight) { links += weight; });
        view.relaxation[row] = 1 / (view.matrix.leakOf(row) + links / kDamping);
        if (view.second != nullptr) view.second[row] = 0;
      });
}

/// Groups the rows of `matrix`, and returns the level that the groups make.
template <class Ex, class View>
Level<Ex, MatrixView> levelBelow(Ex& ex, const View& matrix, Aggregates<Ex>& aggregates) {
  constexpr float kStrength = 0.25F;
  aggregates = aggregate(ex, matrix, kStrength);
  // With every link strong, the rows at least halve within two levels.
  if (aggregates.count > 0.8 * matrix.rows) aggregates = aggregate(ex, matrix, 0);
  Level<Ex, MatrixView> level;
  level.matrix = coarsen(ex, matrix, aggregates);
  return level;
}

/// What `matrix` shows must outlive the hierarchy.
template <class Ex, class View>
Hierarchy<Ex, View> buildHierarchy(Ex& ex, const View& matrix) {
  constexpr int kDenseRows = 120;
  Hierarchy<Ex, View> levels;
  CoarseLevels<Ex>& coarse = levels.coarse;
  coarse.push_back(levelBelow(ex, matrix, levels.finest.aggregates));
  while (coarse.back().matrix.rows() > kDenseRows) {
    coarse.push_back(levelBelow(ex, coarse.back().matrix.view(), coarse.back().aggregates));
  }
  coarse.back().inverse = denseInverse(ex, coarse.back().matrix);
  equipLevel(ex, levels.finest, matrix, true);
  double visits = 1;
  for (Level<Ex, MatrixView>& level : coarse) {
    equipLevel(ex, level, level.matrix.view(), false);
    // Two steps double the visits to all below, so they are taken only while the work per level keeps falling.
    level.twoSteps = std::pow(2 * visits, 1.4) * level.matrix.rows() <= matrix.rows;
    if (level.twoSteps) visits *= 2;
  }
  return levels;
}

template <class Ex>
void solveLevel(Ex& ex, const CoarseLevels<Ex>& levels, std::size_t index);

/// Improves the `guess` of `level` by `levels[next]` and those below it. The caller then takes `smoothed` as the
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
      fine.matrix.rows, MEANDER_LAMBDA(int row) {
        fine.residual[row] = fine.rhs[row] - fine.matrix.template apply<float>(row, fine.guess);
      });
  ex.forEach(
      coarse.matrix.rows, MEANDER_LAMBDA(int row) {
        float sum = 0;
        for (int k = firstMember[row], end = firstMember[row + 1]; k < end; ++k) sum += fine.residual[members[k]];
        coarse.setRhs(row, sum);
      });
  solveLevel(ex, levels, next);
  ex.forEach(
      fine.matrix.rows, MEANDER_LAMBDA(int row) {
        const int below = aggregateOf[row];
        if (below < 0) return;
        fine.guess[row] +=
            coarse.scalars->firstShare * coarse.first[below] + coarse.scalars->secondShare * coarse.second[below];
      });
}

template <class Ex>
void solveLevel(Ex& ex, const CoarseLevels<Ex>& levels, std::size_t index) {
  const LevelView<MatrixView> level = levels[index].view;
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
  correctFromBelow(ex, levels[index], levels, index + 1);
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
  correctFromBelow(ex, levels[index], levels, index + 1);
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
