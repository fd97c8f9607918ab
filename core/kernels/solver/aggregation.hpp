#pragma once

#include <bit>

#include "core/kernels/base/reductions.hpp"
#include "core/kernels/base/tally.hpp"
#include "core/kernels/solver/matrix.hpp"
#include "core/kernels/solver/roots.hpp"

/// Groups the rows of a matrix around roots. It uses no positions, so fibres and packings coarsen as well as crystals
/// do.
namespace meander::kernels {

struct RowWeights {
  float least = std::numeric_limits<float>::infinity();  ///< Above 0.
  float greatest = 0;
  /// A row that is tied mostly to fixed potentials would only pin the aggregate that it joined.
  bool isLeftOut = false;
};

template <class View>
MEANDER_KERNEL RowWeights weightsOfRow(const View& matrix, int row) {
  RowWeights weights;
  float sum = 0;
  matrix.forEntries(row, [&](int, float weight) {
    weights.least = std::min(weights.least, weight > 0 ? weight : weights.least);
    weights.greatest = std::max(weights.greatest, weight);
    sum += weight;
  });
  weights.isLeftOut = matrix.groundingOf(row) >= 4 * sum;
  return weights;
}

/// The share of a row's greatest weight that a strong link must have.
inline constexpr float kStrength = 0.25F;

struct MemberLists {
  static constexpr int kUsualNeighbours = 24;

  const int* firstMember;
  const int* members;

  MEANDER_KERNEL int sizeOf(int aggregate) const { return firstMember[aggregate + 1] - firstMember[aggregate]; }

  /// Calls visit(row) for the aggregate's rows, or for one lane's share of them.
  template <class Visit>
  MEANDER_KERNEL void forEach(int aggregate, Visit visit, int lane = 0, int lanes = 1) const {
    for (int k = firstMember[aggregate] + lane, end = firstMember[aggregate + 1]; k < end; k += lanes)
      visit(members[k]);
  }
};

template <class Ex>
struct Aggregates {
  int count = 0;
  Buffer<Ex, int> aggregateOf;  ///< -1 for a row that smoothing alone settles.
  Buffer<Ex, int> firstMember;  ///< Offsets into `members`.
  Buffer<Ex, int> members;
  double contrast = 1;  ///< Of the rows that were grouped: their greatest weight over their least.

  MemberLists rows() const { return {firstMember.data(), members.data()}; }
};

/// The root whose claims a row's strong links pull on most.
MEANDER_KERNEL inline int strongestPull(const StrongLinks& strong, const int* rootOf, int row) {
  Tally<4> pulls;
  strong.forEach(row, [&](int column, float weight) {
    if (isClaimed(rootOf[column])) pulls.add(rootOf[column], weight);
  });
  int best = kUnclaimed;
  float greatest = 0;
  pulls.forEach([&](int root, float pull) {
    best = pull > greatest ? root : best;
    greatest = std::max(greatest, pull);
  });
  return best;
}

/// Numbers the roots, and gives every row that takes part the number of one.
template <class Ex>
Aggregates<Ex> growAggregates(Ex& ex, const StrongLinks& strong, const int* rootOf) {
  const int rows = strong.matrix.rows;
  const Buffer<Ex, int> numbers = filled(ex, rows + 1, 0);
  int* number = numbers.data();
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        if (isClaimed(rootOf[row])) atomic::store(number + rootOf[row], 1);
      });
  Aggregates<Ex> aggregates{countsToOffsets(ex, numbers), Buffer<Ex, int>(ex, rows)};
  int* aggregateOf = aggregates.aggregateOf.data();
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        // A row without strong links follows its strongest neighbour.
        const int leader = rootOf[row] != kUnclaimed || strong.any(row) ? row : strong.strongestNeighbour(row);
        const int root = rootOf[leader] != kUnclaimed ? rootOf[leader] : strongestPull(strong, rootOf, leader);
        aggregateOf[row] = isClaimed(root) ? number[root] : -1;
      });
  return aggregates;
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

template <class Ex>
Aggregates<Ex> aggregateAroundRoots(Ex& ex, const MatrixView& matrix, float strength) {
  Buffer<Ex, float> floors(ex, matrix.rows);
  Buffer<Ex, int> roots(ex, matrix.rows);
  float* floor = floors.data();
  int* rootOf = roots.data();
  const auto weights = ex.template reduce<Extent>(
      matrix.rows, MEANDER_LAMBDA(int row, Extent& part) {
        const RowWeights own = weightsOfRow(matrix, row);
        floor[row] = strength * own.greatest;
        rootOf[row] = own.isLeftOut ? kLeftOut : kUnclaimed;
        part.merge({own.least, own.greatest});
      });
  if (weights.low >= strength * weights.high) floors = {};
  const StrongLinks strong{matrix, floors.data()};
  chooseRoots(ex, strong, rootOf);
  Aggregates<Ex> aggregates = growAggregates(ex, strong, rootOf);
  aggregates.contrast = std::max(1.0, weights.high / weights.low);
  floors = {};
  roots = {};
  listMembers(ex, aggregates);
  return aggregates;
}

template <class Ex>
Aggregates<Ex> aggregate(Ex& ex, const MatrixView& matrix) {
  Aggregates<Ex> aggregates = aggregateAroundRoots(ex, matrix, kStrength);
  // With every link strong, the rows at least halve within two levels.
  if (aggregates.count > 0.8 * matrix.rows) aggregates = aggregateAroundRoots(ex, matrix, 0);
  return aggregates;
}

}  // namespace meander::kernels
