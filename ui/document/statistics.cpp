#include "ui/document/statistics.hpp"

#include <tbb/combinable.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>

namespace meander {
namespace {

constexpr std::size_t kPercentileSample = 50'000;
constexpr double kTailShare = 0.02;
constexpr double kNoiseFloor = 1e-6;
constexpr std::size_t kHistogramBins = 60;

/// Calls add(part, value) for each value, on all cores, and then merge(part) for each part, in no fixed order.
template <class Part, class Add, class Merge>
void tallyValues(std::span<const float> values, const Part& empty, Add add, Merge merge) {
  tbb::combinable<Part> parts([&empty] { return empty; });
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, values.size(), 1 << 15), [&](const auto& range) {
    Part part = std::move(parts.local());
    for (const float value : values.subspan(range.begin(), range.size())) add(part, value);
    parts.local() = std::move(part);
  });
  parts.combine_each(merge);
}

/// Of the finite values above a floor.
struct ValueCensus {
  std::size_t count = 0;
  float least = INFINITY;
  float greatest = -INFINITY;
  bool whole = true;

  void merge(const ValueCensus& other) {
    *this = {count + other.count, std::min(least, other.least), std::max(greatest, other.greatest),
             whole && other.whole};
  }
};

ValueCensus censusAbove(std::span<const float> values, double floor) {
  ValueCensus all;
  tallyValues(
      values, ValueCensus{},
      [floor](ValueCensus& part, float value) {
        if (std::isfinite(value) && value > floor)
          part.merge({1, value, value, part.whole && value == std::floor(value)});
      },
      [&all](const ValueCensus& part) { all.merge(part); });
  return all;
}

Spread spreadAbove(std::span<const float> values, double floor, const ValueCensus& census) {
  if (census.count == 0) return {};
  const std::size_t stride = census.count / kPercentileSample + 1;
  Spread spread{census.least, 0, 0, census.greatest};
  std::vector<float> sample;
  sample.reserve(census.count / stride + 1);
  std::size_t untilNext = 1;
  for (const float value : values) {
    if (!(std::isfinite(value) && value > floor) || --untilNext > 0) continue;
    sample.push_back(value);
    untilNext = stride;
  }
  const auto tail = static_cast<std::ptrdiff_t>(kTailShare * static_cast<double>(sample.size()));
  std::ranges::nth_element(sample, sample.begin() + tail);
  spread.low = sample[tail];
  std::ranges::nth_element(sample, sample.end() - 1 - tail);
  spread.high = *(sample.end() - 1 - tail);
  return spread;
}

}  // namespace

Statistics statisticsOf(std::span<const float> values) {
  const ValueCensus finite = censusAbove(values, -INFINITY);
  Statistics statistics;
  statistics.count = finite.count;
  statistics.missing = values.size() - finite.count;
  statistics.whole = finite.whole;
  statistics.finite = spreadAbove(values, -INFINITY, finite);
  const double floor = std::max(0.0, kNoiseFloor * statistics.finite.greatest);
  statistics.positive = spreadAbove(values, floor, censusAbove(values, floor));
  return statistics;
}

Table histogramOf(std::span<const float> values, const Statistics& statistics, bool logarithmic) {
  const bool inDecades = logarithmic && statistics.positive.greatest > 0;
  const Spread& spread = inDecades ? statistics.positive : statistics.finite;
  const auto scaled = [inDecades](double value) { return inDecades ? std::log10(value) : value; };
  double start = scaled(spread.least);
  const double extent = scaled(spread.greatest) - start;
  std::size_t bins = statistics.count == 0 ? 0 : kHistogramBins;
  double width = extent / kHistogramBins;
  if (bins > 0 && (extent == 0 || (statistics.whole && !inDecades && extent < 2 * kHistogramBins))) {
    bins = static_cast<std::size_t>(extent) + 1;
    width = 1;
    start -= 0.5;
  }
  std::vector<std::int64_t> atoms(bins);
  tallyValues(
      values, std::vector<std::int64_t>(bins),
      [&](std::vector<std::int64_t>& part, float value) {
        if (!std::isfinite(value) || value < spread.least) return;
        ++part[std::min(bins - 1, static_cast<std::size_t>((scaled(value) - start) / width))];
      },
      [&atoms](const std::vector<std::int64_t>& part) {
        std::ranges::transform(atoms, part, atoms.begin(), std::plus());
      });
  std::vector<double> centres(bins);
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const double centre = start + (static_cast<double>(bin) + 0.5) * width;
    centres[bin] = inDecades ? std::pow(10, centre) : centre;
  }
  return {{{"value", std::move(centres)}, {"atoms", std::move(atoms)}}};
}

}  // namespace meander
