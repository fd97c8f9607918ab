#pragma once

#include "core/kernels/base/teams.hpp"
#include "core/kernels/solver/matrix.hpp"

/// The inverse of a small matrix, by Gauss-Jordan sweeps on its weights, with each row's grounding as one more column.
/// As in a star-mesh transform nothing is ever subtracted, so no contrast of conductances costs accuracy. With
/// ρ = 1 / Σ T[p, j] over the columns after the pivot p, the executor's `invertNetwork` sweeps
///
///   T'[p, j] = ρ T[p, j]                       T'[p, p] = ρ
///   T'[i, j] = T[i, j] + T[i, p] T'[p, j]      T'[i, p] = T[i, p] ρ
///
/// Rows and columns up to the pivot then hold the inverse so far; those after it, the network that is left.
namespace meander::kernels {

/// Row by row, each followed by one unused value.
template <class Ex>
Buffer<Ex, double> denseInverse(Ex& ex, const MatrixView& matrix, bool singleSuffices) {
  const int rows = matrix.rows;
  if (rows == 0) return {};
  Buffer<Ex, double> table = filled(ex, rows * (rows + 1), 0.0);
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
  ex.invertNetwork(table, rows, singleSuffices);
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
