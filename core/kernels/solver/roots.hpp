#pragma once

#include <limits>

#include "core/kernels/base/queue.hpp"

/// Chooses roots that are at least three strong links apart: a distance-two independent set (Bell, Dalton and Olson
/// 2012), by pseudo-random rank.
namespace meander::kernels {

/// A link is strong if it is not much weaker than the strongest at either end. Two stiff regions then never share an
/// aggregate across a weak link, which is what keeps a contrast of 10⁶ from slowing the solve.
template <class View>
struct StrongLinks {
  View matrix;
  const float* floor;  ///< Per row, the least strong weight; null if every link is strong.

  /// May visit the row itself, with a weight of 0.
  template <class Visit>
  MEANDER_KERNEL void forEach(int row, Visit visit) const {
    if (floor == nullptr) return matrix.forEntries(row, visit);
    const float own = floor[row];
    matrix.forEntries(row, [&](int column, float weight) {
      if (weight >= std::max(own, floor[column])) visit(column, weight);
    });
  }

  MEANDER_KERNEL bool any(int row) const {
    if (floor == nullptr) return true;
    bool found = false;
    forEach(row, [&](int column, float) { found = found || column != row; });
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

/// What a row's root may be instead of a row.
inline constexpr int kUnclaimed = -1;
inline constexpr int kLeftOut = std::numeric_limits<int>::max();

MEANDER_KERNEL inline bool isClaimed(int root) { return static_cast<unsigned>(root) < unsigned{kLeftOut}; }

/// In a round, an undecided row that outranks all within two links becomes a root and claims its neighbours; the rows
/// on or beside a claim are then decided.
template <class View>
struct Election {
  StrongLinks<View> strong;
  std::uint32_t* rank;  ///< 0 once decided.
  int* rootOf;

  MEANDER_KERNEL bool noneNearOutranks(int row, std::uint32_t own) const {
    std::uint32_t best = 0;
    strong.forEach(row, [&](int column, float) { best = std::max(best, rank[column]); });
    return best <= own;
  }

  MEANDER_KERNEL bool isCandidate(int row) const { return rank[row] != 0 && noneNearOutranks(row, rank[row]); }

  MEANDER_KERNEL void stand(int candidate) const {
    const std::uint32_t own = rank[candidate];
    bool wins = true;
    strong.forEach(candidate, [&](int column, float) { wins = wins && noneNearOutranks(column, own); });
    if (!wins) return;
    // Rounding can make a link strong from one end only, so claims may meet.
    atomic::raise(rootOf + candidate, candidate);
    strong.forEach(candidate, [&](int column, float) { atomic::raise(rootOf + column, candidate); });
  }

  /// One core does better to take a stretch in turn, making a root of each row that is still free. Rows with links out
  /// of the stretch are left to the rounds.
  MEANDER_KERNEL void settleInTurn(int begin, int end) const {
    for (int row = begin; row < end; ++row) {
      if (rank[row] == 0) continue;
      bool inside = true;
      bool free = !isClaimed(rootOf[row]);
      if (free) {
        strong.forEach(row, [&](int column, float) {
          const bool within = column >= begin && column < end;
          inside &= within;
          free &= !isClaimed(rootOf[within ? column : row]);
        });
      }
      if (free && !inside) continue;
      rank[row] = 0;
      if (!free) continue;
      rootOf[row] = row;
      strong.forEach(row, [&](int column, float) { rootOf[column] = std::max(rootOf[column], row); });
    }
  }

  MEANDER_KERNEL bool staysUndecided(int row) const {
    if (rank[row] == 0) return false;
    auto nearest = static_cast<unsigned>(rootOf[row]);
    if (!isClaimed(rootOf[row])) {
      strong.forEach(row,
                     [&](int column, float) { nearest = std::min(nearest, static_cast<unsigned>(rootOf[column])); });
    }
    if (!isClaimed(static_cast<int>(nearest))) return true;
    rank[row] = 0;
    return false;
  }
};

/// Sets `rootOf` for the roots and their strong neighbours. It must hold kUnclaimed or kLeftOut for each row.
template <class Ex, class View>
void chooseRoots(Ex& ex, const StrongLinks<View>& strong, int* rootOf) {
  const int rows = strong.matrix.rows;
  const Buffer<Ex, std::uint32_t> ranks(ex, rows);
  const Election<View> election{strong, ranks.data(), rootOf};
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        const bool takesPart = rootOf[row] != kLeftOut;
        const bool stands = takesPart && strong.any(row);
        election.rank[row] = stands ? scramble(row) + 1 : 0;
        // Without a strong link, a row will join its strongest neighbour if that one has any; else it stands alone.
        if (takesPart && !stands && !strong.any(strong.strongestNeighbour(row))) rootOf[row] = row;
      });

  if constexpr (Ex::kLanes == 1) {
    const int stretch = std::max(1 << 17, rows / 32);
    ex.forTasks(rows / stretch + 1,
                [&](int k) { election.settleInTurn(k * stretch, std::min(rows, (k + 1) * stretch)); });
  }

  const Buffer<Ex, int> lists(ex, 2 * static_cast<std::size_t>(rows));
  const Buffer<Ex, int> listCounts(ex, 2);
  int* counts = listCounts.data();
  const int* undecided = nullptr;  // All rows, at first.
  for (int round = 0, count = rows; count > 0; ++round) {
    int* spare = lists.data() + (round % 2 == 0 ? 0 : rows);
    ex.forEach(2, MEANDER_LAMBDA(int k) { counts[k] = 0; });
    // Claims that were made in turn must first decide the rows beside them.
    if (round > 0 || Ex::kLanes > 1) {
      enqueueChosen(
          ex, count, {spare, counts}, MEANDER_LAMBDA(int k) {
            const int row = undecided != nullptr ? undecided[k] : k;
            return election.isCandidate(row) ? row : -1;
          });
      ex.forEachQueued(count, counts, MEANDER_LAMBDA(int k) { election.stand(spare[k]); });
    }
    enqueueChosen(
        ex, count, {spare, counts + 1}, MEANDER_LAMBDA(int k) {
          const int row = undecided != nullptr ? undecided[k] : k;
          return election.staysUndecided(row) ? row : -1;
        });
    undecided = spare;
    count = fetch(ex, counts + 1);
  }
}

}  // namespace meander::kernels
