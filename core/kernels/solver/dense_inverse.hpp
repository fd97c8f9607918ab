#pragma once

#include "core/kernels/base/teams.hpp"
#include "core/kernels/solver/matrix.hpp"

/// The inverse of a small matrix, by Gauss-Jordan sweeps on its weights, with each row's grounding as one more column.
/// As in a star-mesh transform nothing is ever subtracted, so no contrast of conductances costs accuracy.
namespace meander::kernels {

/// One sweep, of a block K of pivots. Rows and columns before it hold the inverse so far; those after it, the network
/// that is left. With G the inverse of that network's matrix within K, and T the table before,
///
///   T'[K, j] = G T[K, j]                      T'[K, K] = G
///   T'[i, j] = T[i, j] + T[i, K] T'[K, j]     T'[i, K] = T[i, K] G
struct Sweep {
  static constexpr int kPivots = 16;
  static constexpr int kLanes = kLargestTeam < kPivots ? kLargestTeam : kPivots;
  /// The columns that one team takes.
  static constexpr int kStretch = kLanes > 1 ? kPivots : 1 << 20;

  struct BlockRow {
    double at[kPivots];
    double grounding;
  };

  int rows;
  int first;
  const double* before;
  double* after;

  MEANDER_HD int width() const { return rows + 1; }
  MEANDER_HD int stretches() const { return (width() + kStretch - 1) / kStretch; }
  MEANDER_HD int pivots() const { return rows - first < kPivots ? rows - first : kPivots; }
  MEANDER_HD bool isPivot(int index) const { return index >= first && index < first + pivots(); }

  /// All that lies after the block counts as ground. A short last block is filled up with rows that stand alone.
  MEANDER_KERNEL BlockRow blockRow(int k) const {
    BlockRow own{{}, k < pivots() ? 0.0 : 1.0};
    if (k >= pivots()) return own;
    const double* weights = before + (first + k) * width();
    for (int j = 0; j < kPivots; ++j) own.at[j] = j < pivots() ? weights[first + j] : 0;
    for (int j = first + pivots(); j < width(); ++j) own.grounding += weights[j];
    return own;
  }

  /// Turns the team's rows of the block into those of G, by single pivots. The columns move down a place each time, so
  /// that the pivot is the first and they can stay in registers.
  MEANDER_KERNEL static void invertBlock(BlockRow (&own)[kPivots / kLanes], const Team& team) {
    for (int pivot = 0; pivot < kPivots; ++pivot) {
      BlockRow through;
      double conductance = through.grounding = team.ofLane(pivot, own[pivot / kLanes % (kPivots / kLanes)].grounding);
      for (int j = 1; j < kPivots; ++j) {
        through.at[j] = team.ofLane(pivot, own[pivot / kLanes % (kPivots / kLanes)].at[j]);
        conductance += pivot + j < kPivots ? through.at[j] : 0;
      }
      const double resistance = 1 / conductance;
      for (int k = 0; k < kPivots / kLanes; ++k) {
        const bool isThePivot = k * kLanes + team.lane == pivot;
        const double kept = isThePivot ? 0 : 1;
        const double share = (isThePivot ? 1 : own[k].at[0]) * resistance;
        for (int j = 1; j < kPivots; ++j) own[k].at[j - 1] = kept * own[k].at[j] + share * through.at[j];
        own[k].at[kPivots - 1] = share;
        own[k].grounding += share * through.grounding;
      }
    }
  }

  /// Each team finds G for itself, which is quicker than a launch to share it.
  MEANDER_KERNEL void updatePivotRows(const Team& team) const {
    BlockRow own[kPivots / kLanes];
    for (int k = 0; k < kPivots / kLanes; ++k) own[k] = blockRow(k * kLanes + team.lane);
    invertBlock(own, team);
    const int end = std::min(width(), (team.item + 1) * kStretch);
    for (int k = 0; k < kPivots / kLanes && k * kLanes + team.lane < pivots(); ++k) {
      for (int j = team.item * kStretch; j < end; ++j) {
        double sum = 0;
        for (int m = 0; m < kPivots; ++m) {
          if (m < pivots())
            sum += own[k].at[m] * (isPivot(j) ? (j == first + m ? 1 : 0) : before[(first + m) * width() + j]);
        }
        after[(first + k * kLanes + team.lane) * width() + j] = sum;
      }
    }
  }

  MEANDER_KERNEL void updateRow(int row, int stretch, const Team& team) const {
    if (isPivot(row)) return;
    const double* own = before + row * width();
    const int end = std::min(width(), (stretch + 1) * kStretch);
    for (int j = stretch * kStretch + team.lane; j < end; j += team.size) {
      double sum = isPivot(j) ? 0 : own[j];
      for (int m = first; m < first + pivots(); ++m) sum += own[m] * after[m * width() + j];
      after[row * width() + j] = sum;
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
  const Teams teams(1, Sweep::kLanes);
  for (int first = 0; first < rows; first += Sweep::kPivots) {
    const Sweep sweep{rows, first, table.data(), spare.data()};
    ex.forEach(
        teams.threads(sweep.stretches()), MEANDER_LAMBDA(int thread) { sweep.updatePivotRows(teams.of(thread)); });
    ex.forEach(
        teams.threads(rows * sweep.stretches()), MEANDER_LAMBDA(int thread) {
          const Team team = teams.of(thread);
          sweep.updateRow(team.item / sweep.stretches(), team.item % sweep.stretches(), team);
        });
    std::swap(table, spare);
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
