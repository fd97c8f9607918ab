#pragma once

#include "core/analysis/pair_distribution.hpp"

namespace meander {

struct AutomaticCutoff {
  double value;
  Notice notice;  ///< Says where it came from.
};

/// The first minimum of g(r). Where there is none, a stated guess, with a warning.
AutomaticCutoff chooseCutoff(const PairDistribution& distribution, const Frame& source);

}  // namespace meander
