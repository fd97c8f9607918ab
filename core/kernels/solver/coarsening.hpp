#pragma once

#include "core/kernels/base/teams.hpp"
#include "core/kernels/solver/aggregation.hpp"

/// The matrix of the next level, whose rows are aggregates.
namespace meander::kernels {

/// Stored rows are read out of order, so the CPU asks for them all before it waits for the first.
template <class View, class Members>
MEANDER_KERNEL void expectMembers([[maybe_unused]] const View& fine, [[maybe_unused]] const Members& members,
                                  [[maybe_unused]] int aggregate) {
  if constexpr (kLargestTeam == 1 && std::is_same_v<View, MatrixView>)
    members.forEach(aggregate, [&](int member) { fine.expect(member); });
}

/// The rows of PᵀAP, where P is constant on each aggregate: links between two aggregates add up.
template <class View, class Members>
struct CoarseRows {
  /// Links to further neighbours are passed on unsummed.
  static constexpr int kSummed = Members::kUsualNeighbours;

  View fine;
  const int* aggregateOf;
  Members members;

  template <class Emit>
  MEANDER_KERNEL float operator()(int row, Emit emit) const {
    Tally<kSummed> links;
    float grounding = 0;
    expectMembers(fine, members, row);
    members.forEach(row, [&](int member) {
      grounding += fine.groundingOf(member);
      fine.forEntries(member, [&](int column, float weight) {
        const int other = aggregateOf[column];
        if (other == row) return;
        if (other < 0) {
          grounding += weight;
        } else if (!links.add(other, weight)) {
          emit(other, weight);
        }
      });
    });
    links.forEach(emit);
    return grounding;
  }
};

/// Summing a row is dear, and its length is needed before its entries, so short rows are kept.
template <class Source>
struct KeptRows {
  static constexpr int kCapacity = Source::kSummed;

  struct Row {
    int entries;  ///< Above the capacity, the row was not kept.
    float grounding;
    int columns[kCapacity];
    float weights[kCapacity];
  };

  Source source;
  Row* kept;

  MEANDER_KERNEL void keep(int row) const {
    Row& own = kept[row];
    int entries = 0;
    own.grounding = source(row, [&](int column, float weight) {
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
    return own.grounding;
  }
};

template <class Ex, class View, class Groups>
Matrix<Ex> coarsen(Ex& ex, const View& fine, const Groups& aggregates) {
  using Rows = KeptRows<CoarseRows<View, decltype(aggregates.rows())>>;
  const Buffer<Ex, typename Rows::Row> kept(ex, aggregates.count);
  const Rows rows{{fine, aggregates.aggregateOf.data(), aggregates.rows()}, kept.data()};
  ex.forEach(aggregates.count, MEANDER_LAMBDA(int row) { rows.keep(row); });
  return assemble(ex, aggregates.count, false, rows);
}

}  // namespace meander::kernels
