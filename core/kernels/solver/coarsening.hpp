#pragma once

#include "core/kernels/solver/aggregation.hpp"

/// The matrix of the next level, whose rows are aggregates.
namespace meander::kernels {

/// The rows of PᵀAP, where P is constant on each aggregate: links between two aggregates add up.
template <class View>
struct CoarseRows {
  /// Links to further neighbours are passed on unsummed.
  static constexpr int kSummed = 24;
  static constexpr int kAhead = 8;

  View fine;
  const int* aggregateOf;
  const int* firstMember;
  const int* members;

  template <class Emit>
  MEANDER_KERNEL float operator()(int row, Emit emit) const {
    Tally<kSummed> links;
    float leak = 0;
    for (int k = firstMember[row], end = firstMember[row + 1]; k < end; ++k) {
      expectRow(fine, members[std::min(k + kAhead, fine.rows - 1)]);
      leak += fine.leakOf(members[k]);
      fine.forEntries(members[k], [&](int column, float weight) {
        const int other = aggregateOf[column];
        if (other == row) return;
        if (other < 0) {
          leak += weight;
        } else if (!links.add(other, weight)) {
          emit(other, weight);
        }
      });
    }
    links.forEach(emit);
    return leak;
  }
};

/// Summing a row is dear, and its length is needed before its entries, so short rows are kept.
template <class View>
struct KeptRows {
  static constexpr int kCapacity = 24;

  struct Row {
    int entries;  ///< Above the capacity, the row was not kept.
    float leak;
    int columns[kCapacity];
    float weights[kCapacity];
  };

  CoarseRows<View> source;
  Row* kept;

  MEANDER_KERNEL void keep(int row) const {
    Row& own = kept[row];
    int entries = 0;
    own.leak = source(row, [&](int column, float weight) {
      if (entries < kCapacity) {
        own.columns[entries] = column;
        own.weights[entries] = weight;
      }
      ++entries;
    });
    own.entries = entries;
  }

  MEANDER_KERNEL int mostEntries(int row) const { return kept[row].entries; }

  template <class Emit>
  MEANDER_KERNEL float operator()(int row, Emit emit) const {
    const Row& own = kept[row];
    if (own.entries > kCapacity) return source(row, emit);
    for (int k = 0; k < own.entries; ++k) emit(own.columns[k], own.weights[k]);
    return own.leak;
  }
};

template <class Ex, class View>
Matrix<Ex> coarsen(Ex& ex, const View& fine, const Aggregates<Ex>& aggregates) {
  const Buffer<Ex, typename KeptRows<View>::Row> kept(ex, aggregates.count);
  const KeptRows<View> rows{
      {fine, aggregates.aggregateOf.data(), aggregates.firstMember.data(), aggregates.members.data()}, kept.data()};
  ex.forEach(aggregates.count, MEANDER_LAMBDA(int row) { rows.keep(row); });
  return assemble(ex, aggregates.count, false, rows);
}

}  // namespace meander::kernels
