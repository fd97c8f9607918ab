#pragma once

#include <optional>
#include <vector>

#include "core/analysis/sample.hpp"
#include "core/compute/backend.hpp"

namespace meander {

struct PairDistribution {
  std::vector<double> r;           ///< Bin centres.
  std::vector<double> g;           ///< Against the cell's mean density (per area, for a 2D system).
  std::vector<double> neighbours;  ///< The mean number within the bin's upper edge.
  std::optional<double> firstPeak;
  std::optional<double> firstMinimum;  ///< Rounded to four digits, so that it can be quoted.
};

/// Empty for a sample without nodes.
PairDistribution measurePairDistribution(Backend& backend, const Sample& sample);

}  // namespace meander
