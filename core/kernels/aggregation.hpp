#pragma once

#include <bit>

#include "core/kernels/matrix.hpp"
#include "core/kernels/reductions.hpp"

/// Groups the rows of a matrix around roots that are at least three strong links apart (a distance-two independent
/// set; Bell, Dalton and Olson 2012). It uses no positions, so fibres and packings coarsen as well as crystals do.
namespace meander::kernels {

template <class Ex>
struct Aggregates {
  int count = 0;
  Buffer<Ex, int> aggregateOf;  ///< -1 for a row that smoothing alone settles.
  Buffer<Ex, int> firstMember;  ///< Offsets into `members`.
  Buffer<Ex, int> members;
};

/// A link is strong if it is not much weaker than the strongest at either end. Two stiff regions then never share an
/// aggregate across a weak link, which is what keeps a contrast of 10⁶ from slowing the solve.
template <class View>
struct StrongLinks {
  View matrix;
  const float* floor;  ///< Per row, the least strong weight; infinite for a row that is left out.

  template <class Visit>
  MEANDER_KERNEL void forEach(int row, Visit visit) const {
    const float own = floor[row];
    matrix.forEntries(row, [&](int column, float weight) {
      if (weight >= own && weight >= floor[column]) visit(column, weight);
    });
  }

  MEANDER_KERNEL bool any(int row) const {
    bool found = false;
    forEach(row, [&](int, float) { found = true; });
    return found;
  }

  MEANDER_KERNEL int strongestNeighbour(int row) const {
    int best = row;
    float greatest = 0;
    matrix.forEntries(row, [&](int column, float weight) {
      if (weight > greatest) {
        best = column;
        greatest = weight;
      }
    });
    return best;
  }
};

inline constexpr std::uint32_t kRoot = ~0U;
inline constexpr std::uint32_t kNoRoot = 0;
inline constexpr float kLeftOut = std::numeric_limits<float>::infinity();

/// Per row, kRoot or kNoRoot. In each round an undecided row that outranks all within two links becomes a root.
template <class Ex, class View>
Buffer<Ex, std::uint32_t> chooseRoots(Ex& ex, const StrongLinks<View>& strong) {
  const int rows = strong.matrix.rows;
  Buffer<Ex, std::uint32_t> ranks(ex, rows);
  const Buffer<Ex, std::uint32_t> bestNearby(ex, rows);
  std::uint32_t* rank = ranks.data();
  std::uint32_t* nearby = bestNearby.data();
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        nearby[row] = 1;
        if (strong.any(row)) {
          rank[row] = scramble(row) + 1;
        } else {
          // It will join its strongest neighbour if that one has an aggregate; else it stands alone.
          const bool alone = strong.floor[row] != kLeftOut && !strong.any(strong.strongestNeighbour(row));
          rank[row] = alone ? kRoot : kNoRoot;
        }
      });
  for (std::int64_t undecided = rows; undecided > 0;) {
    ex.forEach(
        rows, MEANDER_LAMBDA(int row) {
          if (nearby[row] == kRoot || nearby[row] == kNoRoot) return;
          std::uint32_t best = rank[row];
          strong.forEach(row, [&](int column, float) { best = std::max(best, rank[column]); });
          nearby[row] = best;
        });
    undecided = ex.template reduce<Count>(
                      rows,
                      MEANDER_LAMBDA(int row, Count& part) {
                        if (rank[row] == kRoot || rank[row] == kNoRoot) return;
                        std::uint32_t best = nearby[row];
                        if (best != kRoot)
                          strong.forEach(row, [&](int column, float) { best = std::max(best, nearby[column]); });
                        if (best == kRoot) {
                          rank[row] = kNoRoot;
                        } else if (best == rank[row]) {
                          rank[row] = kRoot;
                        } else {
                          ++part.value;
                        }
                      })
                    .value;
  }
  return ranks;
}

/// Sums weights by key in a list of fixed size.
template <int Capacity>
struct Tally {
  int size = 0;
  int keys[Capacity];
  float sums[Capacity];

  /// False if the key is new and the list is full.
  MEANDER_KERNEL bool add(int key, float weight) {
    int k = size - 1;
    while (k >= 0 && keys[k] != key) --k;
    if (k >= 0) {
      sums[k] += weight;
      return true;
    }
    if (size == Capacity) return false;
    keys[size] = key;
    sums[size++] = weight;
    return true;
  }
};

/// Each row without an aggregate joins the one that its strong links pull on most.
template <class Ex, class View>
void growAggregates(Ex& ex, const StrongLinks<View>& strong, Buffer<Ex, int>& aggregateOf) {
  Buffer<Ex, int> grown(ex, aggregateOf.size());
  const int* before = aggregateOf.data();
  int* after = grown.data();
  ex.forEach(
      strong.matrix.rows, MEANDER_LAMBDA(int row) {
        after[row] = before[row];
        if (before[row] >= 0) return;
        Tally<8> pulls;
        strong.forEach(row, [&](int column, float weight) {
          if (before[column] >= 0) pulls.add(before[column], weight);
        });
        int best = 0;
        for (int k = 1; k < pulls.size; ++k) best = pulls.sums[k] > pulls.sums[best] ? k : best;
        if (pulls.size > 0) after[row] = pulls.keys[best];
      });
  aggregateOf = std::move(grown);
}

template <class Ex>
void listMembers(Ex& ex, Aggregates<Ex>& aggregates) {
  const int rows = static_cast<int>(aggregates.aggregateOf.size());
  const int count = aggregates.count;
  Buffer<Ex, Word> keys(ex, rows);
  aggregates.members = Buffer<Ex, int>(ex, rows);
  const int* aggregateOf = aggregates.aggregateOf.data();
  Word* key = keys.data();
  int* member = aggregates.members.data();
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        key[row] = aggregateOf[row] >= 0 ? aggregateOf[row] : count;
        member[row] = row;
      });
  ex.sortByKey(keys, aggregates.members, static_cast<int>(std::bit_width(Word(count) | 1)));
  aggregates.firstMember = Buffer<Ex, int>(ex, count + 1);
  const Word* sorted = keys.data();
  int* first = aggregates.firstMember.data();
  ex.forEach(count + 1, MEANDER_LAMBDA(int k) { first[k] = lowerBound(sorted, rows, Word(k)); });
}

/// `strength` is the share of a row's greatest weight that a strong link must have.
template <class Ex, class View>
Aggregates<Ex> aggregate(Ex& ex, const View& matrix, float strength) {
  const int rows = matrix.rows;
  const Buffer<Ex, float> floors(ex, rows);
  float* floor = floors.data();
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        float greatest = 0;
        float sum = 0;
        matrix.forEntries(row, [&](int, float weight) {
          greatest = std::max(greatest, weight);
          sum += weight;
        });
        // A row held mostly by its leak would only pin the aggregate that it joined.
        floor[row] = matrix.leakOf(row) >= 4 * sum ? kLeftOut : strength * greatest;
      });
  const StrongLinks<View> strong{matrix, floor};
  const Buffer<Ex, std::uint32_t> ranks = chooseRoots(ex, strong);

  const Buffer<Ex, int> numbers(ex, rows + 1);
  const std::uint32_t* rank = ranks.data();
  int* number = numbers.data();
  ex.forEach(rows, MEANDER_LAMBDA(int row) { number[row] = rank[row] == kRoot ? 1 : 0; });
  Aggregates<Ex> aggregates{countsToOffsets(ex, numbers), Buffer<Ex, int>(ex, rows)};
  int* ofRoots = aggregates.aggregateOf.data();
  ex.forEach(rows, MEANDER_LAMBDA(int row) { ofRoots[row] = rank[row] == kRoot ? number[row] : -1; });
  growAggregates(ex, strong, aggregates.aggregateOf);
  growAggregates(ex, strong, aggregates.aggregateOf);
  int* aggregateOf = aggregates.aggregateOf.data();
  // Only rows without strong links are left, and their strongest neighbours are not among them.
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        if (aggregateOf[row] < 0 && floor[row] != kLeftOut)
          aggregateOf[row] = aggregateOf[strong.strongestNeighbour(row)];
      });
  listMembers(ex, aggregates);
  return aggregates;
}

}  // namespace meander::kernels
