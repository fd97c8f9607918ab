#pragma once

#include <array>

#include "core/analysis/runs/run_summary.hpp"

namespace meander {

/// The rows of a trajectory's frames 0, 1, … as far as they are solved.
class RunRows {
 public:
  /// The next frame's. If it has failed, `failure` tells why.
  void add(std::span<const Row> rows, const std::string& failure);
  void keepFirst(std::size_t frames);

  std::size_t frames() const { return cases_.front().size(); }
  /// One for each frame. Where a frame lacks that case, its row has no results.
  const std::vector<Row>& of(Case which) const { return cases_[placeOf(which)]; }
  bool hasResults(Case which) const;
  RunSummary summary(std::span<const Case> cases) const;

 private:
  static int placeOf(Case which) { return 2 * which.axis + static_cast<int>(which.boundary); }

  std::array<std::vector<Row>, 6> cases_;
};

}  // namespace meander
