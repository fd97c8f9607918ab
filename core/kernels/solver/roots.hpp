#pragma once

#include <limits>

#include "core/kernels/base/flood.hpp"
#include "core/kernels/solver/matrix.hpp"

/// Chooses roots that are at least three strong links apart: a distance-two independent set (Bell, Dalton and Olson
/// 2012), by pseudo-random rank.
namespace meander::kernels {

/// A link is strong if it is not much weaker than the strongest at either end. Two stiff regions then never share an
/// aggregate across a weak link, which is what keeps a contrast of 10⁶ from slowing the solve.
struct StrongLinks {
  MatrixView matrix;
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

  /// The same for one lane's share of them.
  template <class Visit>
  MEANDER_KERNEL void forEach(const Team& team, Visit visit) const {
    matrix.forEntries(team, [&](int column, float weight) {
      if (floor == nullptr || weight >= std::max(floor[team.item], floor[column])) visit(column, weight);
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
struct Election {
  StrongLinks strong;
  std::uint32_t* rank;  ///< 0 once decided.
  int* rootOf;

  MEANDER_KERNEL bool noneNearOutranks(int row, std::uint32_t own) const {
    std::uint32_t best = 0;
    strong.forEach(row, [&](int column, float) { best = std::max(best, rank[column]); });
    return best <= own;
  }

  MEANDER_KERNEL bool isCandidate(int row) const { return rank[row] != 0 && noneNearOutranks(row, rank[row]); }

  /// The team's item is undecided.
  MEANDER_KERNEL void stand(const Team& team) const {
    const int row = team.item;
    const std::uint32_t own = rank[row];
    bool loses = false;
    strong.forEach(team, [&](int column, float) { loses |= rank[column] > own; });
    if (team.any(loses)) return;
    strong.forEach(team, [&](int column, float) { loses = loses || !noneNearOutranks(column, own); });
    if (team.any(loses)) return;
    // Rounding can make a link strong from one end only, so claims may meet.
    atomic::raise(rootOf + row, row);
    strong.forEach(team, [&](int column, float) { atomic::raise(rootOf + column, row); });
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

  /// On the item or beside it. `row` is the item itself, or its team.
  template <class Row>
  MEANDER_KERNEL bool seesClaim(const Row& row, int item) const {
    if (isClaimed(rootOf[item])) return true;
    bool found = false;
    strong.forEach(row, [&](int column, float) { found |= isClaimed(rootOf[column]); });
    return found;
  }

  MEANDER_KERNEL bool staysUndecided(int row) const {
    if (rank[row] != 0 && seesClaim(row, row)) rank[row] = 0;
    return rank[row] != 0;
  }
};

/// While very many rows are undecided, a GPU does best with one thread for each, and with launches that keep their
/// order.
template <class Ex>
void electInBulk(Ex& ex, const Election& election) {
  constexpr int kMany = 1 << 16;
  const int rows = election.strong.matrix.rows;
  if (rows <= kMany) return;
  const Buffer<Ex, int> lists(ex, 2 * static_cast<std::size_t>(rows));
  const Buffer<Ex, int> listCounts(ex, 2);
  int* counts = listCounts.data();
  const int* undecided = nullptr;  // All rows, at first.
  for (int round = 0, count = rows; count > kMany; ++round) {
    int* spare = lists.data() + (round % 2 == 0 ? 0 : rows);
    ex.forEach(2, MEANDER_LAMBDA(int k) { counts[k] = 0; });
    enqueueChosen(
        ex, count, {spare, counts}, MEANDER_LAMBDA(int k) {
          const int row = undecided != nullptr ? undecided[k] : k;
          return election.isCandidate(row) ? row : -1;
        });
    ex.template forEachQueued<Ex::kLanes>(
        counts, MEANDER_LAMBDA(const Team& team) { election.stand({spare[team.item], team.lane, team.size}); });
    enqueueChosen(
        ex, count, {spare, counts + 1}, MEANDER_LAMBDA(int k) {
          const int row = undecided != nullptr ? undecided[k] : k;
          return election.staysUndecided(row) ? row : -1;
        });
    undecided = spare;
    count = fetch(ex, counts + 1);
  }
}

/// Sets `rootOf` for the roots and their strong neighbours. It must hold kUnclaimed or kLeftOut for each row.
template <class Ex>
void chooseRoots(Ex& ex, const StrongLinks& strong, int* rootOf) {
  const int rows = strong.matrix.rows;
  const Buffer<Ex, std::uint32_t> ranks(ex, rows);
  const Election election{strong, ranks.data(), rootOf};
  ex.forEach(
      rows, MEANDER_LAMBDA(int row) {
        const bool takesPart = rootOf[row] != kLeftOut;
        const bool stands = takesPart && strong.any(row);
        election.rank[row] = stands ? scramble(row) + 1 : 0;
        // Without a strong link, a row will join its strongest neighbour if that one has any; else it stands alone.
        if (takesPart && !stands && !strong.any(strong.strongestNeighbour(row))) rootOf[row] = row;
      });

#ifdef __CUDACC__
  electInBulk(ex, election);
#else
  const int stretch = std::max(1 << 17, rows / 32);
  ex.forTasks(rows / stretch + 1,
              [&](int k) { election.settleInTurn(k * stretch, std::min(rows, (k + 1) * stretch)); });
#endif

  // Rounds take turns: the claims so far decide the rows beside them, and then the others stand.
  flood<Ex::kLanes>(
      ex, rows, MEANDER_LAMBDA(int row) { return election.rank[row] != 0; },
      MEANDER_LAMBDA(int row, int lane, int round, const Frontier& next) {
        const Team team{row, lane, Ex::kLanes};
        if (round % 2 == 1) {
          election.stand(team);
        } else if (team.any(election.seesClaim(team, row))) {
          election.rank[row] = 0;
          return;
        }
        if (lane == 0) next.push(row);
      });
}

}  // namespace meander::kernels
