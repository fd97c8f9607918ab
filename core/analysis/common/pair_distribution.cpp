#include "core/analysis/common/pair_distribution.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/analysis/common/frame_errors.hpp"
#include "core/model/rounding.hpp"

namespace meander {
namespace {

constexpr int kPairBins = PairCounts::kBins;

struct SmoothedBin {
  double g = 0;
  double error = 0;  ///< One standard error, from counting.
};

/// For each bin, the weights at 0, 1, 2, … bins from it, of a Gaussian of 1.5% of r: wide enough to calm noise, narrow
/// enough to part BCC's first two shells.
std::vector<std::vector<double>> smoothingWeights() {
  std::vector<std::vector<double>> weights(kPairBins);
  for (int k = 0; k < kPairBins; ++k) {
    const double width = std::max(1.0, 0.015 * k);
    for (int step = 0; step <= static_cast<int>(3 * width); ++step)
      weights[k].push_back(std::exp(-0.5 * std::pow(step / width, 2)));
  }
  return weights;
}

/// `idealCounts` has an entry for each finished bin; the result ends where the Gaussian would reach past those.
std::vector<SmoothedBin> smoothPairs(const PairCounts& pairs, const std::vector<double>& idealCounts) {
  static const std::vector<std::vector<double>> kWeights = smoothingWeights();
  std::vector<SmoothedBin> bins;
  for (int k = 0; k < kPairBins; ++k) {
    const int reach = static_cast<int>(kWeights[k].size()) - 1;
    if (std::min(kPairBins - 1, k + reach) >= std::ssize(idealCounts)) break;
    double found = 0;
    double variance = 0;
    double ideal = 0;
    // Bin 0 holds coincident atoms, which are no shell.
    for (int j = std::max(1, k - reach); j <= std::min(kPairBins - 1, k + reach); ++j) {
      const double weight = kWeights[k][std::abs(j - k)];
      found += weight * static_cast<double>(pairs.counts[j]);
      variance += 2 * weight * weight * static_cast<double>(pairs.counts[j]);  // A pair may be seen from both ends.
      ideal += weight * idealCounts[j];
    }
    bins.push_back({found / ideal, std::sqrt(variance) / ideal});
  }
  return bins;
}

/// The first maximum that g(r) clearly falls from, once an atom has half a neighbour on average.
std::optional<int> findFirstPeak(const std::vector<SmoothedBin>& bins, const std::vector<double>& neighbours) {
  int peak = 0;
  for (int k = 1; k < std::ssize(bins); ++k) {
    if (bins[k].g >= bins[peak].g) peak = k;
    const double fall = bins[peak].g - bins[k].g;
    const bool clear = fall > 0.3 * bins[peak].g && (bins[k].g == 0 || fall > 4 * bins[peak].error);
    if (clear && neighbours[k] - neighbours[0] >= 0.5) return peak;
    if (bins[k].g < 0.05 * bins[peak].g) peak = k;
  }
  return std::nullopt;
}

/// The middle of the valley's floor, in bins. In a cold crystal that floor is wide and flat.
std::optional<double> findValley(const std::vector<SmoothedBin>& bins, int peak) {
  const double height = bins[peak].g;
  int lowest = peak;
  int k = peak;
  for (; k < std::ssize(bins); ++k) {
    if (bins[k].g < bins[lowest].g) lowest = k;
    const double noise = bins[lowest].g == 0 ? 0 : 3 * bins[k].error;
    if (bins[lowest].g < 0.7 * height && bins[k].g > bins[lowest].g + std::max(noise, 0.01 * height)) break;
  }
  const bool risesAgain = k < std::ssize(bins);
  if (!risesAgain && (bins[lowest].g > 0 || bins.size() < kPairBins)) return std::nullopt;
  const double floor = bins[lowest].g + std::max(bins[lowest].error, 0.002 * height);
  int first = lowest;
  int last = lowest;
  while (first > peak && bins[first - 1].g <= floor) --first;
  while (last + 1 < k && bins[last + 1].g <= floor) ++last;
  return risesAgain ? (first + last) / 2.0 : std::min((first + last) / 2.0, 1.2 * first);
}

/// Takes peaks within 12% of the first as one shell, split by strain or by a low symmetry (zinc's lie 9% apart). BCC's
/// second shell, at 15%, is one of its own.
std::optional<double> findEndOfFirstShell(const std::vector<SmoothedBin>& bins, int firstPeak) {
  const std::optional<double> valley = findValley(bins, firstPeak);
  const int limit = std::min(kPairBins - 1, static_cast<int>(1.12 * firstPeak));
  if (!valley || *valley >= limit) return valley;
  if (limit >= std::ssize(bins)) return std::nullopt;
  int lastPeak = firstPeak;
  for (int k = static_cast<int>(*valley) + 1; k < limit; ++k) {
    if (bins[k].g > 0.1 * bins[firstPeak].g && bins[k].g >= bins[k - 1].g && bins[k].g > bins[k + 1].g) lastPeak = k;
  }
  return findValley(bins, lastPeak);
}

PairCounts countPairsOf(Backend& backend, const Sample& sample, double limit, int centres) {
  Cell cell = sample.cell();
  if (sample.mayBeFlat()) cell.periodic.z = false;
  return namingFrame(sample.frame(), [&] { return backend.countPairs(cell, sample.positions(), limit, centres); });
}

}  // namespace

double PairDistribution::neighboursWithin(double distance) const {
  if (r.empty()) return 0;
  const double place = std::min(distance / (2 * r.front()), static_cast<double>(r.size()));
  const auto bin = std::min(static_cast<std::size_t>(place), r.size() - 1);
  return std::lerp(bin > 0 ? neighbours[bin - 1] : 0, neighbours[bin], place - static_cast<double>(bin));
}

bool hasSameFirstShell(Backend& backend, const Sample& sample, const PairDistribution& other) {
  constexpr double kReach = 1.12;
  const double cutoff = other.firstMinimum.value_or(0);
  if (cutoff == 0 || sample.nodeCount() == 0) return false;
  const auto centres = static_cast<int>(std::clamp<std::size_t>(sample.nodeCount() / 16, 400, 4096));
  const PairCounts pairs = countPairsOf(backend, sample, kReach * cutoff, centres);
  if (pairs.centres == 0) return false;
  const auto within = [&](double share) {
    const auto end = pairs.counts.begin() + std::lround(share / kReach * kPairBins);
    return static_cast<double>(std::reduce(pairs.counts.begin(), end)) / static_cast<double>(pairs.centres);
  };
  const double bonds = other.neighboursWithin(cutoff);
  const auto isAsBefore = [&](double share, double tolerance) {
    return std::abs(within(share) - other.neighboursWithin(share * cutoff)) <= tolerance * bonds;
  };
  // Either the cutoff lies in a gap, as in a solid, or the shell's flanks have not moved, as in a steady liquid.
  const bool isInGap = within(1.04) - within(0.96) <= 0.02 * bonds;
  return isAsBefore(1, 0.01) && (isInGap || (isAsBefore(0.8, 0.03) && isAsBefore(0.9, 0.02) && isAsBefore(1.1, 0.03)));
}

PairDistribution measurePairDistribution(Backend& backend, const Sample& sample, double limit) {
  if (sample.nodeCount() == 0) return {};
  const Cell& cell = sample.cell();
  const bool flat = sample.mayBeFlat();
  const PairCounts pairs = countPairsOf(backend, sample, limit, 0);
  if (pairs.centres == 0) return {};

  const double step = pairs.range / kPairBins;
  const auto centres = static_cast<double>(pairs.centres);
  const double density = static_cast<double>(sample.nodeCount()) / (flat ? cell.faceArea(2) : cell.volume());
  const auto ball = [flat](double r) { return std::numbers::pi * r * r * (flat ? 1 : 4 * r / 3); };
  PairDistribution result;
  std::vector<double> idealCounts;
  double within = 0;
  const int finishedBins = limit > 0 && limit < pairs.range ? static_cast<int>(limit / step) - 1 : kPairBins;
  for (int k = 0; k < finishedBins; ++k) {
    const auto count = static_cast<double>(pairs.counts[k]);
    idealCounts.push_back(centres * density * (ball((k + 1) * step) - ball(k * step)));
    within += count / centres;
    result.r.push_back((k + 0.5) * step);
    result.g.push_back(count / idealCounts.back());
    result.neighbours.push_back(within);
  }
  const std::vector<SmoothedBin> bins = smoothPairs(pairs, idealCounts);
  if (const auto peak = findFirstPeak(bins, result.neighbours)) {
    result.firstPeak = result.r[*peak];
    if (const auto valley = findEndOfFirstShell(bins, *peak))
      result.firstMinimum = roundToDigits((*valley + 0.5) * step, 4);
  }
  return result;
}

}  // namespace meander
