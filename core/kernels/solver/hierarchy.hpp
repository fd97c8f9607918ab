#pragma once

#include "core/kernels/solver/coarsening.hpp"
#include "core/kernels/solver/coarsening_by_warps.hpp"
#include "core/kernels/solver/dense_inverse.hpp"

/// The levels of the multigrid cycle, and their vectors.
namespace meander::kernels {

/// The scalars of a coarse level's two steps of CG. Its solution is α₁ z₁ + α₂ z₂.
struct KrylovScalars {
  double z1q1 = 0;  ///< z₁·q₁
  float alpha1 = 1;
  float alpha2 = 0;
};

/// Which threads take which rows of a stored matrix. A launch is as slow as its slowest thread, so the long rows of
/// hubs come first, with the largest teams.
struct RowTeams {
  Teams ordinary;
  int longRowCount = 0;
  const int* longRows = nullptr;

  MEANDER_KERNEL bool isLong(const MatrixView& matrix, int row) const {
    return matrix.offsets[row + 1] - matrix.offsets[row] > 12U * ordinary.size();
  }

  int threads(int rows) const { return longRowCount * kLargestTeam + ordinary.threads(rows); }

  /// Its item is -1 for a thread with nothing to do.
  MEANDER_KERNEL Team of(const MatrixView& matrix, int thread) const {
    if (kLargestTeam == 1 || longRowCount == 0) return ordinary.of(thread);
    if (thread < longRowCount * kLargestTeam)
      return {longRows[thread / kLargestTeam], thread % kLargestTeam, kLargestTeam};
    const Team team = ordinary.of(thread - longRowCount * kLargestTeam);
    return isLong(matrix, team.item) ? Team{-1, 0, 1} : team;
  }
};

/// One level's system A x = b, and the vectors that a cycle needs for it.
template <class View>
struct LevelView {
  static constexpr float kDamping = 0.8F;

  View matrix;
  float* relaxation;  ///< S, the damping over A's diagonal; null where that is cheap.
  float* b;
  float* x;        ///< S b when a cycle starts.
  float* scratch;  ///< Holds b − A x on the cycle's way down, and is free afterwards.
  float* z1;       ///< This and the next two are for a coarse level's steps of CG, and null on the finest level.
  float* q1;
  float* z2;
  KrylovScalars* scalars;
  RowTeams teams;

  int threads() const { return teams.threads(matrix.rows); }

  MEANDER_KERNEL float relaxationOf(int row) const {
    if constexpr (kHasCheapDiagonal<View>) {
      return 1 / matrix.diagonalOf(row, 1 / kDamping);
    } else {
      return relaxation[row];
    }
  }

  /// Sets b, and with it x = S b: the Jacobi sweep from 0 with which a cycle starts.
  MEANDER_KERNEL void setRhs(int row, float value) const {
    x[row] = relaxationOf(row) * value;
    b[row] = value;
  }

  /// In a launch of `threads()` threads, calls take(row, that row of A v) once for each row.
  template <class Take>
  MEANDER_KERNEL void multiply(int thread, const float* v, Take take) const {
    if constexpr (std::is_same_v<View, MatrixView>) {
      const Team team = teams.of(matrix, thread);
      if (team.item < 0) return;
      const float product = team.sum(matrix.apply(team.item, v, team.lane, team.size));
      if (team.lane == 0) take(team.item, product);
    } else {
      take(thread, matrix.apply(thread, v));
    }
  }

  /// Likewise for one Jacobi sweep, x + S (b − A x).
  template <class Take>
  MEANDER_KERNEL void smooth(int thread, Take take) const {
    multiply(thread, x, [&](int row, float product) { take(row, x[row] + relaxationOf(row) * (b[row] - product)); });
  }
};

template <class Ex, class View>
struct Level {
  Buffer<Ex, float> vectors;
  Buffer<Ex, KrylovScalars> scalars;
  Buffer<Ex, int> longRows;
  LevelView<View> view{};
  decltype(aggregate(std::declval<Ex&>(), std::declval<View>())) aggregates;  ///< The next level's rows.
  Matrix<Ex> matrix;           ///< What `view` shows, on all but the finest level.
  Buffer<Ex, double> inverse;  ///< On the last level.
  float boost = 1;             ///< ω, the factor on the coarse correction; under 2, or the cycle is not positive.
  bool twoSteps = false;
};

template <class Ex>
using CoarseLevels = std::vector<Level<Ex, MatrixView>>;

template <class Ex, class View>
struct Hierarchy {
  Level<Ex, View> finest;
  CoarseLevels<Ex> coarse;
};

/// A small level waits on its loads, one after another; a large one has threads enough.
template <class Ex>
void formTeams(Ex& ex, Level<Ex, MatrixView>& level) {
  constexpr int kFullGpu = 1 << 19;  // Threads.
  const MatrixView matrix = level.view.matrix;
  if (matrix.rows == 0) return;
  const double quadsPerRow = static_cast<double>(fetch(ex, matrix.offsets + matrix.rows)) / matrix.rows;
  const RowTeams teams{Teams(matrix.rows, std::max(2 * quadsPerRow, 4.0), kFullGpu)};
  const Buffer<Ex, int> places(ex, matrix.rows + 1);
  int* place = places.data();
  ex.forEach(matrix.rows, MEANDER_LAMBDA(int row) { place[row] = teams.isLong(matrix, row) ? 1 : 0; });
  const int count = countsToOffsets(ex, places);
  level.view.teams = teams;
  if (count == 0 || count > (kMaxAtomsInNetwork - 1) / kLargestTeam) return;
  level.longRows = Buffer<Ex, int>(ex, count);
  int* longRows = level.longRows.data();
  ex.forEach(
      matrix.rows, MEANDER_LAMBDA(int row) {
        if (teams.isLong(matrix, row)) longRows[place[row]] = row;
      });
  level.view.teams = {teams.ordinary, count, longRows};
}

template <class Ex, class View>
void startLevel(Ex& ex, const LevelView<View>& view) {
  ex.forEach(
      view.matrix.rows, MEANDER_LAMBDA(int row) {
        float links = 0;
        view.matrix.forEntries(row, [&](int, float weight) { links += weight; });
        view.relaxation[row] = 1 / (view.matrix.groundingOf(row) + links / LevelView<View>::kDamping);
        if (view.z2 != nullptr) view.z2[row] = 0;
        if (row == 0) *view.scalars = {};
      });
}

/// Gives a level its vectors. That is left until the coarser levels are built, whose set-up needs the memory.
template <class Ex, class View>
void equipLevel(Ex& ex, Level<Ex, View>& level, const View& matrix, bool finest) {
  const std::size_t rows = matrix.rows;
  const std::size_t vectors = (finest ? 3 : 6) + (kHasCheapDiagonal<View> ? 0 : 1);
  level.vectors = Buffer<Ex, float>(ex, vectors * rows);
  level.scalars = Buffer<Ex, KrylovScalars>(ex, 1);
  std::size_t taken = 0;
  const auto vector = [&](bool isNeeded) { return isNeeded ? level.vectors.data() + taken++ * rows : nullptr; };
  level.view = {matrix,
                vector(!kHasCheapDiagonal<View>),
                vector(true),
                vector(true),
                vector(true),
                vector(!finest),
                vector(!finest),
                vector(!finest),
                level.scalars.data()};
  if constexpr (kLargestTeam > 1 && std::is_same_v<View, MatrixView>) {
    if (level.inverse.size() == 0) formTeams(ex, level);
  }
  if constexpr (!kHasCheapDiagonal<View>) startLevel(ex, level.view);
}

/// Groups the rows of `matrix`, and returns the level that the groups make.
template <class Ex, class View>
Level<Ex, MatrixView> levelBelow(Ex& ex, const View& matrix, Level<Ex, View>& above) {
  above.aggregates = aggregate(ex, matrix);
  Level<Ex, MatrixView> level;
  level.matrix = coarsen(ex, matrix, above.aggregates);
  // Where there is no stored matrix, memory is the limit, and the cycle goes by the members alone.
  if constexpr (!std::is_same_v<View, MatrixView>) above.aggregates.aggregateOf = {};
  return level;
}

/// The most rows that are solved directly, on a level that a cycle visits so often. A small level costs a GPU as many
/// launches as a large one, so there an inverse pays early.
inline double mostDenseRows(double visits, bool singleSuffices) {
  if (kLargestTeam == 1) return 120;
  return singleSuffices ? 1600 : std::clamp(200 * visits, 400.0, 1200.0);
}

/// What `matrix` shows must outlive the hierarchy.
template <class Ex, class View>
Hierarchy<Ex, View> buildHierarchy(Ex& ex, const View& matrix) {
  Hierarchy<Ex, View> levels;
  CoarseLevels<Ex>& coarse = levels.coarse;
  coarse.push_back(levelBelow(ex, matrix, levels.finest));
  const bool even = levels.finest.aggregates.contrast <= 4;
  // Desktop cards are slow in double precision. The inverse needs it where its entries differ only in late digits.
  const bool singleSuffices = even && matrix.rows <= 1 << 22;
  double visits = 1;
  while (coarse.back().matrix.rows() > mostDenseRows(visits, singleSuffices)) {
    Level<Ex, MatrixView>& level = coarse.back();
    // Two steps double the visits to all below, so they are taken only while the work per level keeps falling.
    level.twoSteps = std::pow(2 * visits, 1.4) * level.matrix.rows() <= matrix.rows;
    if (level.twoSteps) visits *= 2;
    coarse.push_back(levelBelow(ex, level.matrix.view(), level));
  }
  // Just above the inverse, a second step gains least; in a deep cycle it also costs most.
  if (visits >= 32) coarse[coarse.size() - 2].twoSteps = false;
  coarse.back().inverse = denseInverse(ex, coarse.back().matrix.view(), singleSuffices);

  // Aggregates are stiffer than the rows that they stand for, so corrections fall short. Among uneven weights there is
  // no one factor that makes up for it.
  equipLevel(ex, levels.finest, matrix, true);
  levels.finest.boost = even ? 1.3F : 1;
  for (Level<Ex, MatrixView>& level : coarse) {
    equipLevel(ex, level, level.matrix.view(), false);
    level.boost = even ? 1.2F : 1;
  }
  return levels;
}

}  // namespace meander::kernels
