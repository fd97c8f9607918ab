#pragma once

#include <limits>

#include "core/kernels/base/buffer.hpp"
#include "core/kernels/base/teams.hpp"
#include "core/model/errors.hpp"

/// The solver's form of a network: (A x)ᵢ = gᵢ xᵢ + Σⱼ wᵢⱼ (xᵢ − xⱼ), where the grounding gᵢ is row i's conductance to
/// fixed potentials. Summing differences keeps single precision accurate where conductances differ by 10⁶; a stored
/// diagonal would not.
namespace meander::kernels {

/// Rows are padded to whole quads, which load as one. Padding points at the row itself, and so adds nothing.
template <class T>
struct alignas(16) Quad {
  T at[4];
};

/// A stored matrix. The finest level may be any view with the same `rows`, `groundingOf` and `forEntries`, an
/// `apply(row, x)`, and an overload of `aggregate`.
struct MatrixView {
  int rows;
  std::uint32_t* offsets;  ///< In quads.
  Quad<int>* columns;      ///< A column may stand more than once in a row.
  Quad<float>* weights;    ///< Null if all are 1: 4 bytes an entry.
  float* grounding;

  MEANDER_KERNEL float groundingOf(int row) const { return grounding[row]; }

  /// Calls visit(column, weight) for each entry. Padding is among them, as the row itself with a weight of 0.
  template <class Visit>
  MEANDER_KERNEL void forEntries(int row, Visit visit) const {
    for (std::uint32_t q = offsets[row], end = offsets[row + 1]; q < end; ++q) {
      const Quad<int> column = columns[q];
      const Quad<float> weight = weights != nullptr ? weights[q] : Quad<float>{{1, 1, 1, 1}};
      for (int k = 0; k < 4; ++k) visit(column.at[k], column.at[k] != row ? weight.at[k] : 0.0F);
    }
  }

  /// The same for one lane's share of them.
  template <class Visit>
  MEANDER_KERNEL void forEntries(const Team& team, Visit visit) const {
    if (kLargestTeam == 1) return forEntries(team.item, visit);
    for (std::size_t entry = 4 * std::size_t{offsets[team.item]} + team.lane,
                     end = 4 * std::size_t{offsets[team.item + 1]};
         entry < end; entry += team.size) {
      const int column = columns[entry / 4].at[entry % 4];
      visit(column, column == team.item ? 0.0F : weights != nullptr ? weights[entry / 4].at[entry % 4] : 1.0F);
    }
  }

  /// Fetches a row that will soon be read, out of order.
  MEANDER_KERNEL void expect(int row) const {
    prefetch(columns + offsets[row]);
    prefetch(columns + offsets[row] + 2);
  }

  /// Row `row` of A x, or one lane's share of it.
  MEANDER_KERNEL float apply(int row, const float* x, int lane, int lanes) const {
    const float own = x[row];
#ifdef __CUDACC__
    float sum = lane == 0 ? grounding[row] * own : 0;
    for (std::uint32_t q = offsets[row] + lane, end = offsets[row + 1]; q < end; q += lanes) {
      const Quad<int> column = columns[q];
      const Quad<float> w = weights != nullptr ? weights[q] : Quad<float>{{1, 1, 1, 1}};
      const auto term = [&](int k) { return w.at[k] * (own - x[column.at[k]]); };
      sum += (term(0) + term(1)) + (term(2) + term(3));
    }
    return sum;
#else
    FourFloats sums{};
    for (std::size_t q = offsets[row] + lane, end = offsets[row + 1]; q < end; q += lanes) {
      const int* column = columns[q].at;
      const FourFloats drops = own - FourFloats{x[column[0]], x[column[1]], x[column[2]], x[column[3]]};
      sums += weights != nullptr ? std::bit_cast<FourFloats>(weights[q]) * drops : drops;
    }
    sums += __builtin_shufflevector(sums, sums, 2, 3, 2, 3);
    return sums[0] + sums[1] + grounding[row] * own;
#endif
  }
};

/// True for a view that would rather form q = A p a second time than keep it through CG's cycle. q then takes z's
/// place, which saves a vector and changes no digit.
template <class View>
inline constexpr bool kRecomputesProduct = false;

/// True for a view whose `diagonalOf(row, factor)`, its grounding plus `factor` times its weights, costs no more than
/// reading it would.
template <class View>
inline constexpr bool kHasCheapDiagonal = false;

template <class Ex>
struct Matrix {
  Buffer<Ex, std::uint32_t> offsets;
  Buffer<Ex, Quad<int>> columns;
  Buffer<Ex, Quad<float>> weights;
  Buffer<Ex, float> grounding;

  int rows() const { return static_cast<int>(grounding.size()); }
  MatrixView view() const { return {rows(), offsets.data(), columns.data(), weights.data(), grounding.data()}; }
};

/// `source(row, emit)` calls emit(column, weight) for each entry, at most `source.mostEntries(row)` times, and returns
/// the row's grounding.
template <class Ex, class Source>
Matrix<Ex> assemble(Ex& ex, int rows, bool unitWeights, const Source& source) {
  Matrix<Ex> matrix{Buffer<Ex, std::uint32_t>(ex, rows + 1), {}, {}, Buffer<Ex, float>(ex, rows)};
  std::uint32_t* counts = matrix.offsets.data();
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) { counts[row] = static_cast<std::uint32_t>((source.mostEntries(row) + 3) / 4); });
  const std::uint32_t quads = countsToOffsets(ex, matrix.offsets);
  matrix.columns = Buffer<Ex, Quad<int>>(ex, quads);
  matrix.weights = Buffer<Ex, Quad<float>>(ex, unitWeights ? 0 : quads);
  const MatrixView view = matrix.view();
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        std::size_t entry = 4 * std::size_t{view.offsets[row]};
        const std::size_t end = 4 * std::size_t{view.offsets[row + 1]};
        [[maybe_unused]] Quad<int> columns{};
        [[maybe_unused]] Quad<float> weights{};
        const auto emit = [&](int column, float weight) {
#ifdef __CUDACC__
          // One wide store costs a GPU what a narrow one does.
          columns = {{columns.at[1], columns.at[2], columns.at[3], column}};
          weights = {{weights.at[1], weights.at[2], weights.at[3], weight}};
          if (entry % 4 == 3) {
            view.columns[entry / 4] = columns;
            if (view.weights != nullptr) view.weights[entry / 4] = weights;
          }
#else
          view.columns[entry / 4].at[entry % 4] = column;
          if (view.weights != nullptr) view.weights[entry / 4].at[entry % 4] = weight;
#endif
          ++entry;
        };
        view.grounding[row] = source(row, emit);
        for (auto padding = entry; padding < end; ++padding) emit(row, 0);
      });
  return matrix;
}

}  // namespace meander::kernels
