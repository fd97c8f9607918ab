#include "ui/document/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace meander {
namespace {

constexpr std::size_t kPercentileSample = 200'000;
constexpr double kTailShare = 0.02;
constexpr double kNoiseFloor = 1e-6;
constexpr std::size_t kHistogramBins = 60;

/// Of the finite values above `floor`.
Spread spreadAbove(std::span<const float> values, double floor) {
  const auto counts = [floor](float value) { return std::isfinite(value) && value > floor; };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(values, counts));
  if (count == 0) return {};
  const std::size_t stride = count / kPercentileSample + 1;
  Spread spread{INFINITY, 0, 0, -INFINITY};
  std::vector<float> sample;
  std::size_t seen = 0;
  for (const float value : values) {
    if (!counts(value)) continue;
    spread.least = std::min<double>(spread.least, value);
    spread.greatest = std::max<double>(spread.greatest, value);
    if (seen++ % stride == 0) sample.push_back(value);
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
  Statistics statistics;
  for (const float value : values) {
    ++(std::isfinite(value) ? statistics.count : statistics.missing);
    if (std::isfinite(value) && value != std::floor(value)) statistics.whole = false;
  }
  statistics.finite = spreadAbove(values, -INFINITY);
  statistics.positive = spreadAbove(values, std::max(0.0, kNoiseFloor * statistics.finite.greatest));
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
  for (const float value : values) {
    if (!std::isfinite(value) || value < spread.least) continue;
    ++atoms[std::min(bins - 1, static_cast<std::size_t>((scaled(value) - start) / width))];
  }
  std::vector<double> centres(bins);
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const double centre = start + (static_cast<double>(bin) + 0.5) * width;
    centres[bin] = inDecades ? std::pow(10, centre) : centre;
  }
  return {{{"value", std::move(centres)}, {"atoms", std::move(atoms)}}};
}

}  // namespace meander
