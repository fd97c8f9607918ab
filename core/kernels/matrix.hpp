#pragma once

#include <limits>

#include "core/kernels/buffer.hpp"
#include "core/model/errors.hpp"

/// The solver's form of a network: (A x)ᵢ = leakᵢ xᵢ + Σⱼ wᵢⱼ (xᵢ − xⱼ), with `leak` the conductance to fixed atoms.
/// Summing differences keeps single precision accurate where conductances differ by 10⁶; a stored diagonal would not.
namespace meander::kernels {

/// Rows are padded to whole quads, which load as one. Padding points at the row itself, and so adds nothing.
template <class T>
struct alignas(16) Quad {
  T at[4];
};

/// A stored matrix. The finest level may be any view with the same `rows`, `leakOf`, `forEntries` and `apply`.
struct MatrixView {
  int rows;
  std::uint32_t* offsets;  ///< In quads.
  Quad<int>* columns;      ///< A column may stand more than once in a row.
  Quad<float>* weights;    ///< Null if all are 1: 4 bytes an entry.
  float* leak;

  MEANDER_KERNEL float leakOf(int row) const { return leak[row]; }

  /// Calls visit(column, weight) for each entry but the padding.
  template <class Visit>
  MEANDER_KERNEL void forEntries(int row, Visit visit) const {
    for (std::uint32_t q = offsets[row], end = offsets[row + 1]; q < end; ++q) {
      const Quad<int> column = columns[q];
      const Quad<float> weight = weights != nullptr ? weights[q] : Quad<float>{{1, 1, 1, 1}};
      for (int k = 0; k < 4; ++k) {
        if (column.at[k] != row) visit(column.at[k], weight.at[k]);
      }
    }
  }

  /// Row `row` of A x, in the precision `Real`.
  template <class Real>
  MEANDER_KERNEL Real apply(int row, const float* x) const {
    const Real own = x[row];
    Real sum = leak[row] * own;
    for (std::uint32_t q = offsets[row], end = offsets[row + 1]; q < end; ++q) {
      const Quad<int> column = columns[q];
      const Real a = own - x[column.at[0]];
      const Real b = own - x[column.at[1]];
      const Real c = own - x[column.at[2]];
      const Real d = own - x[column.at[3]];
      if (weights == nullptr) {
        sum += (a + b) + (c + d);
      } else {
        const Quad<float> w = weights[q];
        sum += (w.at[0] * a + w.at[1] * b) + (w.at[2] * c + w.at[3] * d);
      }
    }
    return sum;
  }
};

template <class Ex>
struct Matrix {
  Buffer<Ex, std::uint32_t> offsets;
  Buffer<Ex, Quad<int>> columns;
  Buffer<Ex, Quad<float>> weights;
  Buffer<Ex, float> leak;

  int rows() const { return static_cast<int>(leak.size()); }
  MatrixView view() const { return {rows(), offsets.data(), columns.data(), weights.data(), leak.data()}; }
};

/// `source(row, emit)` calls emit(column, weight) for each entry and returns the row's leak, alike on both of two
/// calls.
template <class Ex, class Source>
Matrix<Ex> assemble(Ex& ex, int rows, bool unitWeights, const Source& source) {
  Matrix<Ex> matrix{Buffer<Ex, std::uint32_t>(ex, rows + 1), {}, {}, Buffer<Ex, float>(ex, rows)};
  std::uint32_t* counts = matrix.offsets.data();
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        std::uint32_t entries = 0;
        source(row, [&](int, float) { ++entries; });
        counts[row] = (entries + 3) / 4;
      });
  const std::uint32_t quads = countsToOffsets(ex, matrix.offsets);
  matrix.columns = Buffer<Ex, Quad<int>>(ex, quads);
  matrix.weights = Buffer<Ex, Quad<float>>(ex, unitWeights ? 0 : quads);
  const MatrixView view = matrix.view();
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        std::size_t entry = 4 * std::size_t{view.offsets[row]};
        const auto emit = [&](int column, float weight) {
          view.columns[entry / 4].at[entry % 4] = column;
          if (view.weights != nullptr) view.weights[entry / 4].at[entry % 4] = weight;
          ++entry;
        };
        view.leak[row] = source(row, emit);
        for (std::size_t padding = (4 - entry % 4) % 4; padding > 0; --padding) emit(row, 0);
      });
  return matrix;
}

}  // namespace meander::kernels
