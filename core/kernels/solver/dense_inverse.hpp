#pragma once

#include "core/kernels/base/teams.hpp"
#include "core/kernels/solver/matrix.hpp"

/// The inverse of a small matrix, by Gauss-Jordan sweeps on its weights, with each row's grounding as one more column.
/// As in a star-mesh transform nothing is ever subtracted, so no contrast of conductances costs accuracy.
namespace meander::kernels {

/// One sweep. Rows and columns before the pivot hold the inverse so far; those after it, the network that is left.
struct Sweep {
  static constexpr int kStretch = 128;  ///< The columns that one team takes.

  int rows;
  int pivot;
  const double* before;
  double* after;
  double* resistances;  ///< Per row, one over its conductance to all that is left when its turn comes.

  MEANDER_HD int width() const { return rows + 1; }
  MEANDER_HD const double* rowBefore(int row) const { return before + static_cast<std::ptrdiff_t>(row) * width(); }
  MEANDER_HD int stretches() const { return (width() + kStretch - 1) / kStretch; }

  /// `pivot` may be -1 here.
  MEANDER_KERNEL void prepareNext(const Team& team) const {
    const int next = pivot + 1;
    if (next == rows) return;
    const double* own = rowBefore(next);
    const double* pivotRow = rowBefore(std::max(pivot, 0));
    const double share = pivot < 0 ? 0 : own[pivot] * resistances[pivot];
    double conductance = 0;
    for (int j = next + 1 + team.lane; j < width(); j += team.size) conductance += own[j] + share * pivotRow[j];
    conductance = team.sum(conductance);
    if (team.lane == 0) resistances[next] = 1 / conductance;
  }

  MEANDER_KERNEL void update(int row, int stretch, const Team& team) const {
    const double* own = rowBefore(row);
    const double* pivotRow = rowBefore(pivot);
    const double kept = row == pivot ? 0 : 1;
    const double share = (row == pivot ? 1 : own[pivot]) * resistances[pivot];
    const int end = std::min(width(), (stretch + 1) * kStretch);
    for (int j = stretch * kStretch + team.lane; j < end; j += team.size) {
      after[row * width() + j] = j == pivot ? share : kept * own[j] + share * pivotRow[j];
    }
  }
};

/// Row by row, each followed by one unused value.
template <class Ex>
Buffer<Ex, double> denseInverse(Ex& ex, const MatrixView& matrix) {
  const int rows = matrix.rows;
  if (rows == 0) return {};
  Buffer<Ex, double> table = filled(ex, rows * (rows + 1), 0.0);
  Buffer<Ex, double> spare(ex, table.size());
  const Buffer<Ex, double> resistances(ex, rows);
  double* weights = table.data();
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        weights[row * (rows + 1) + rows] = matrix.groundingOf(row);
        // Taken from one end only, since rounding leaves the two ends of a link a little apart.
        matrix.forEntries(row, [&](int column, float weight) {
          if (column <= row) return;
          weights[row * (rows + 1) + column] += weight;
          weights[column * (rows + 1) + row] += weight;
        });
      });
  const Teams teams(1, kLargestTeam);
  for (int pivot = -1; pivot < rows; ++pivot) {
    const Sweep sweep{rows, pivot, table.data(), spare.data(), resistances.data()};
    ex.forEach(
        teams.threads(1 + (pivot < 0 ? 0 : rows * sweep.stretches())), MEANDER_LAMBDA(int thread) {
          const Team team = teams.of(thread);
          if (team.item == 0) {
            sweep.prepareNext(team);
          } else {
            sweep.update((team.item - 1) / sweep.stretches(), (team.item - 1) % sweep.stretches(), team);
          }
        });
    if (pivot >= 0) std::swap(table, spare);
  }
  return table;
}

template <class Ex>
void applyInverse(Ex& ex, int rows, const double* inverse, const float* rhs, float* solution) {
  const Teams teams(rows, rows);
  ex.forEach(
      teams.threads(rows), MEANDER_LAMBDA(int thread) {
        const Team team = teams.of(thread);
        double sum = 0;
        for (int k = team.lane; k < rows; k += team.size) sum += inverse[team.item * (rows + 1) + k] * rhs[k];
        sum = team.sum(sum);
        if (team.lane == 0) solution[team.item] = static_cast<float>(sum);
      });
}

}  // namespace meander::kernels
