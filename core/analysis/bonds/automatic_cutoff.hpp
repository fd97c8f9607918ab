#pragma once

#include "core/analysis/common/pair_distribution.hpp"

namespace meander {

struct AutomaticCutoff {
  double value;
  Notice notice;  ///< Says where it came from.
};

/// The first minimum of g(r). Where there is none, a stated guess, with a warning.
/// `place` names the frame that g(r) is of.
AutomaticCutoff chooseCutoff(const PairDistribution& distribution, std::string_view place);

/// The cutoff of a series' first frame, as long as that gives this frame its own number of bonds to within 2%.
/// Otherwise the frame's own.
AutomaticCutoff chooseCutoffInSeries(const AutomaticCutoff& first, const PairDistribution& own, std::string_view place);

}  // namespace meander
