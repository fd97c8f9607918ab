#include "core/analysis/bonds/automatic_cutoff.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/rounding.hpp"

namespace meander {

AutomaticCutoff chooseCutoff(const PairDistribution& distribution, std::string_view place) {
  constexpr auto kTopic = Notice::Topic::Bonds;
  const auto& neighbours = distribution.neighbours;
  if (neighbours.empty() || neighbours.back() == 0) {
    return {1, Notice::warning(kTopic, "There are no pairs to find a cutoff from, so it is set to 1.")};
  }
  if (!distribution.firstMinimum) {
    const auto bin = std::ranges::lower_bound(neighbours, std::min(12.0, neighbours.back())) - neighbours.begin();
    const double guess = roundToDigits(distribution.r[bin] + distribution.r.front(), 4);
    return {guess,
            Notice::warning(
                kTopic, fmt::format("g(r) has no clear first minimum, so the cutoff {} is only a guess that gives an "
                                    "atom about {:.0f} neighbours. Choose one.",
                                    guess, neighbours[bin]))};
  }
  const double cutoff = *distribution.firstMinimum;
  const std::string origin = fmt::format("The cutoff {} is the first minimum of g(r) in {}", cutoff, place);
  const auto bin = std::ranges::lower_bound(distribution.r, cutoff) - distribution.r.begin();
  const double coordination = neighbours[std::min<std::size_t>(bin, neighbours.size() - 1)];
  if (coordination < 1.9) {
    return {cutoff,
            Notice::warning(
                kTopic, fmt::format("{}, but it gives an atom only {:.1f} neighbours: it may join just the shortest "
                                    "kind of bond. Select types, or give cutoffs.",
                                    origin, coordination))};
  }
  return {cutoff, Notice::info(kTopic, origin + ".")};
}

AutomaticCutoff chooseCutoffInSeries(const AutomaticCutoff& first, const PairDistribution& own,
                                     std::string_view place) {
  AutomaticCutoff chosen = chooseCutoff(own, place);
  const double bonds = own.neighboursWithin(chosen.value);
  const bool isCounted = !own.r.empty() && first.value <= own.r.back();
  if (bonds == 0 || (isCounted && std::abs(own.neighboursWithin(first.value) / bonds - 1) <= 0.02)) return first;
  chosen.notice.text +=
      fmt::format(" The first frame's cutoff, {}, would change its number of bonds by over 2%.", first.value);
  return chosen;
}

}  // namespace meander
