#pragma once

#include <optional>
#include <vector>

#include "core/analysis/common/sample.hpp"
#include "core/compute/backend.hpp"

namespace meander {

struct PairDistribution {
  std::vector<double> r;           ///< Bin centres.
  std::vector<double> g;           ///< Against the cell's mean density (per area, for a 2D system).
  std::vector<double> neighbours;  ///< The mean number within the bin's upper edge.
  std::optional<double> firstPeak;
  std::optional<double> firstMinimum;  ///< Rounded to four digits, so that it can be quoted.

  /// The mean number; beyond the last bin, that of the last.
  double neighboursWithin(double distance) const;
};

/// A quick look at a few atoms. True if they have as many neighbours within the other's first minimum, to 1%, and that
/// is plainly a minimum for them too.
bool hasSameFirstShell(Backend& backend, const Sample& sample, const PairDistribution& other);

/// Empty for a sample without nodes. A `limit` above 0 saves time by ending the bins there. A peak or a minimum that is
/// found all the same is the one that the whole g(r) has.
PairDistribution measurePairDistribution(Backend& backend, const Sample& sample, double limit = 0);

}  // namespace meander
