#pragma once

#include "core/analysis/runs/mean_estimate.hpp"
#include "core/model/table.hpp"

namespace meander {

/// The mean over frames of a binned table, in bounded memory. Each frame has bins of its own, and is put on those of
/// the first. Tables that differ in their text columns, such as the axis, are averaged apart.
class TableAverage {
 public:
  /// How the bins of two frames are matched. The first column of numbers holds their places.
  enum class Matching {
    SamePlace,     ///< As for g(r).
    SameShare,     ///< By their share of the way from first to last, as for a profile in a cell that changes.
    Distribution,  ///< Through `cumulative`, so that each frame's `fraction` still adds up to 1.
  };

  explicit TableAverage(Matching matching) : matching_(matching) {}

  void add(const Table& table);
  /// The columns of one frame's tables, then an error for each, and `frames`.
  std::vector<Table> tables() const;

 private:
  using Bin = std::vector<BlockedSeries>;  ///< One for each column of numbers.

  struct Group {
    Table layout;  ///< The first frame's.
    std::vector<Bin> bins;
  };

  void addInterpolated(const Table& table, Group& group) const;
  static void addDistribution(const Table& table, Group& group);

  Matching matching_;
  std::vector<Group> groups_;
};

}  // namespace meander
