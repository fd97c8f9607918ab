#include "core/analysis/runs/mean_estimate.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace meander {
namespace {

using Series = std::span<const double>;

/// Taken about the first value, so that a constant series has exactly that mean.
double meanOf(Series series) {
  double sum = 0;
  for (const double value : series) sum += value - series.front();
  return series.front() + sum / static_cast<double>(series.size());
}

/// The deviations from the mean, averaged in blocks where the series is long. That bounds the cost, and leaves the slow
/// fluctuations, which alone decide the error.
std::vector<double> blockedDeviations(Series series) {
  constexpr std::size_t kMostBlocks = 2048;
  const std::size_t count = std::min(series.size(), kMostBlocks);
  std::vector<double> blocks(count);
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t begin = k * series.size() / count;
    blocks[k] = meanOf(series.subspan(begin, (k + 1) * series.size() / count - begin));
  }
  const double mean = meanOf(blocks);
  for (double& block : blocks) block -= mean;
  return blocks;
}

struct Correlation {
  double inefficiency = 1;  ///< g = Σ ρ(k), over the lags of both signs.
  double length = 1;        ///< The greater of g and 2 Σ |k| ρ(k) / g, which sees a slow part under fast noise too.
};

/// Sums the autocorrelation ρ in pairs of lags while those are positive and falling (Geyer, Stat. Sci. 7, 473, 1992).
Correlation correlationOf(Series deviations) {
  const auto covariance = [&](std::size_t lag) {
    const Series later = deviations.subspan(lag);
    return std::inner_product(later.begin(), later.end(), deviations.begin(), 0.0);
  };
  const double variance = covariance(0);
  double sum = -1;
  double moment = -1;
  double pair = kInfinity;
  for (std::size_t lag = 0; variance > 0 && lag + 1 < deviations.size(); lag += 2) {
    pair = std::min(pair, (covariance(lag) + covariance(lag + 1)) / variance);
    if (pair <= 0) break;
    sum += 2 * pair;
    moment += 2 * pair * (static_cast<double>(lag) + 0.5);
  }
  const double inefficiency = std::max(sum, 1.0);
  return {inefficiency, std::max(inefficiency, 2 * moment / inefficiency)};
}

/// Half of Student's quantile at the normal distribution's two standard deviations, by its series in 1/ν.
double studentFactor(double freedom) {
  return (2 + (2.5 + (3.0625 + (2.859 + 1.844 / freedom) / freedom) / freedom) / freedom) / 2;
}

/// The error of a mean is √(S(0) / n), where S is the spectrum. Each squared projection on a slow cosine is an
/// independent estimate of S near 0, so their mean has as many degrees of freedom as there are cosines.
double errorOfMean(Series deviations, const Correlation& correlation, int firstCosine = 1) {
  const auto n = static_cast<double>(deviations.size());
  const int cosines = static_cast<int>(std::min(std::clamp(n / (3 * correlation.length), 3.0, 100.0), n - firstCosine));
  // The spectrum's fall from 0 is undone as for an autoregressive series with the same inefficiency.
  const double phi = (correlation.inefficiency - 1) / (correlation.inefficiency + 1);
  double spectrum = 0;
  for (int j = firstCosine; j < firstCosine + cosines; ++j) {
    const double frequency = std::numbers::pi * j / n;
    double projection = 0;
    for (std::size_t k = 0; k < deviations.size(); ++k)
      projection += deviations[k] * std::cos(frequency * (static_cast<double>(k) + 0.5));
    const double fall = (1 + phi * phi - 2 * phi * std::cos(frequency)) / ((1 - phi) * (1 - phi));
    spectrum += 2 / n * projection * projection * fall / cosines;
  }
  return studentFactor(cosines) * std::sqrt(spectrum / n);
}

/// In errors. A run has six rows, so each must seldom raise a false alarm.
constexpr double kSignificantDrift = 4;

/// The rise of the straight line through the series.
std::optional<double> steadyDrift(Series series) {
  std::vector<double> residuals = blockedDeviations(series);
  const auto n = static_cast<double>(residuals.size());
  // From -1/2 to 1/2, with a variance of 1/12.
  const auto timeOf = [n](std::size_t k) { return (static_cast<double>(k) - (n - 1) / 2) / std::sqrt(n * n - 1); };
  double rise = 0;
  for (std::size_t k = 0; k < residuals.size(); ++k) rise += 12 / n * residuals[k] * timeOf(k);
  for (std::size_t k = 0; k < residuals.size(); ++k) residuals[k] -= rise * timeOf(k);
  // The line has taken the slowest cosine with it.
  const double error = std::sqrt(12.0) * errorOfMean(residuals, correlationOf(residuals), 2);
  return std::abs(rise) > kSignificantDrift * error ? std::optional(rise) : std::nullopt;
}

/// From the first tenth to the second half, whose fluctuations are taken to be those of equilibrium.
std::optional<double> initialDrift(Series series) {
  const Series start = series.first(std::max<std::size_t>(1, series.size() / 10));
  const MeanEstimate end = estimateMean(series.last(series.size() / 2));
  const double change = end.mean - meanOf(start);
  const double error = end.error * std::sqrt(1 + static_cast<double>(end.count) / static_cast<double>(start.size()));
  return std::abs(change) > kSignificantDrift * error ? std::optional(change) : std::nullopt;
}

}  // namespace

MeanEstimate estimateMean(Series series) {
  MeanEstimate estimate{.count = series.size()};
  if (series.empty()) return estimate;
  estimate.mean = meanOf(series);
  if (series.size() < 2) return estimate;
  const auto count = static_cast<double>(series.size());
  double squares = 0;
  for (const double value : series) squares += (value - estimate.mean) * (value - estimate.mean);
  estimate.standardDeviation = std::sqrt(squares / (count - 1));
  const std::vector<double> deviations = blockedDeviations(series);
  const Correlation correlation = correlationOf(deviations);
  estimate.error = errorOfMean(deviations, correlation);
  estimate.correlationLength = correlation.length * count / static_cast<double>(deviations.size());
  return estimate;
}

std::optional<double> driftOf(Series series) {
  if (series.size() < 6) return std::nullopt;
  const std::optional<double> steady = steadyDrift(series);
  return steady ? steady : initialDrift(series);
}

void BlockedSeries::add(double value) {
  constexpr std::size_t kMostBlocks = 128;
  total_ += value;
  unfinished_ += value;
  if (++count_ % blockLength_ != 0) return;
  blocks_.push_back(unfinished_ / static_cast<double>(blockLength_));
  unfinished_ = 0;
  if (blocks_.size() < kMostBlocks) return;
  for (std::size_t k = 0; k < kMostBlocks / 2; ++k) blocks_[k] = (blocks_[2 * k] + blocks_[2 * k + 1]) / 2;
  blocks_.resize(kMostBlocks / 2);
  blockLength_ *= 2;
}

double BlockedSeries::error() const { return estimateMean(blocks_).error; }

}  // namespace meander
