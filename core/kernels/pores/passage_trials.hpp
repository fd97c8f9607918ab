#pragma once

#include <map>

#include "core/kernels/pores/pieces.hpp"

namespace meander::kernels {

/// Bit 2 · axis + boundary is set for each case that has a way through.
template <class Ex>
int casesThatPass(const Pieces<Ex>& pieces) {
  int passes = 0;
  for (int k = 0; k < 6; ++k) passes |= (hasWayThrough(pieces, {k / 2, static_cast<Boundary>(k % 2)}) ? 1 : 0) << k;
  return passes;
}

/// Bisects on a sphere's radius, counted in whole quanta. Each trial answers for all six cases, and is kept.
class PassageTrials {
 public:
  /// `low` is taken to pass and `high` not to. trial(radius) gives `casesThatPass`. Trials are at round numbers, so
  /// that the cases share them.
  template <class Trial>
  std::int64_t lastPassing(Case which, std::int64_t low, std::int64_t high, std::int64_t precision,
                           const Trial& trial) {
    while (high - low > precision) {
      const auto roundTo = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(low ^ (high - 1))));
      const std::int64_t middle = (high - 1) / roundTo * roundTo;
      if (!results_.contains(middle)) results_.emplace(middle, trial(middle));
      ((results_.at(middle) >> (2 * which.axis + static_cast<int>(which.boundary)) & 1) != 0 ? low : high) = middle;
    }
    return low;
  }

 private:
  std::map<std::int64_t, int> results_;
};

}  // namespace meander::kernels
