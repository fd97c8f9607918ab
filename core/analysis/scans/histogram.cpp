#include "core/analysis/scans/histogram.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/model/rounding.hpp"

namespace meander {
namespace {

constexpr std::size_t kMostExactReals = 256;
constexpr std::size_t kSteps = 65536;

using VoxelTally = std::vector<std::int64_t>;

/// Counts the voxels by `binOf(element)`, which is below `bins`.
template <class Stored, class BinOf>
VoxelTally tallyVoxels(const Region& region, const std::vector<Stored>& stored, std::size_t bins, const BinOf& binOf,
                       const Progress& progress) {
  // Neighbours mostly share a bin. With counters of their own, none waits for the sum before it.
  const std::size_t lanes = bins <= kMostExactReals ? 8 : 1;
  VoxelTally total(bins);
  std::mutex mutex;
  region.forEachBlock(progress, [&](std::size_t firstRow, std::size_t endRow) {
    std::vector<std::uint32_t> part(bins * lanes);
    region.forEachInside(stored, firstRow, endRow,
                         [&binOf, lanes, counts = part.data(), turn = std::size_t{0}](Stored voxel) mutable {
                           ++counts[binOf(voxel) * lanes + (turn++ & (lanes - 1))];
                         });
    const std::scoped_lock lock(mutex);
    for (std::size_t k = 0; k < part.size(); ++k) total[k / lanes] += part[k];
  });
  return total;
}

template <class Stored>
Histogram histogramOfCodes(const Region& region, const std::vector<Stored>& stored, const Progress& progress) {
  const std::vector<double>& table = region.image.table;
  const VoxelTally counts = tallyVoxels(region, stored, table.size(), std::identity(), progress);
  Histogram histogram;
  for (std::size_t code = 0; code < table.size(); ++code) {
    if (std::isnan(table[code])) {
      histogram.notNumbers += counts[code];
    } else if (counts[code] > 0) {
      histogram.bins.push_back({table[code] + 0.0, counts[code]});  // The sum turns -0 into 0.
    }
  }
  std::ranges::sort(histogram.bins, {}, &Histogram::Bin::value);
  return histogram;
}

/// Of the finite values.
template <class Real>
std::pair<double, double> rangeOfReals(const Region& region, const std::vector<Real>& stored,
                                       const Progress& progress) {
  std::pair range(HUGE_VAL, -HUGE_VAL);
  std::mutex mutex;
  region.forEachBlock(progress, [&](std::size_t firstRow, std::size_t endRow) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    region.forEachInside(stored, firstRow, endRow, [&](double value) {
      if (!std::isfinite(value)) return;
      low = std::min(low, value);
      high = std::max(high, value);
    });
    const std::scoped_lock lock(mutex);
    range = {std::min(range.first, low), std::max(range.second, high)};
  });
  return range;
}

template <class Real>
Histogram histogramOfReals(const Region& region, const std::vector<Real>& stored, const Progress& progress) {
  Histogram histogram{lowestValues(region, kMostExactReals + 1, progress)};
  if (histogram.bins.size() <= kMostExactReals) {
    const auto isNotNumber = [](Real value) { return std::size_t{std::isnan(value)}; };
    histogram.notNumbers = tallyVoxels(region, stored, 2, isNotNumber, progress)[1];
    return histogram;
  }
  const auto [low, high] = rangeOfReals(region, stored, progress);
  const double step = std::max(high / kSteps - low / kSteps, std::numeric_limits<double>::min());
  const auto stepOf = [low, step](double value) {
    return std::isnan(value) ? kSteps : static_cast<std::size_t>(std::clamp((value - low) / step, 0.0, kSteps - 1.0));
  };
  const VoxelTally counts = tallyVoxels(region, stored, kSteps + 1, stepOf, progress);
  histogram = {.isExact = false, .lowest = low, .highest = high, .notNumbers = counts[kSteps]};
  for (std::size_t k = 0; k < kSteps; ++k) {
    if (counts[k] > 0) histogram.bins.push_back({low + (static_cast<double>(k) + 0.5) * step, counts[k]});
  }
  return histogram;
}

/// A number that is easy to type, above `below` and at most `above`, and near their middle.
double levelBetween(double below, double above) {
  const double middle = below / 2 + above / 2;
  if (below == std::floor(below) && above == std::floor(above) && std::ceil(middle) > below) return std::ceil(middle);
  for (int digits = 1; digits < 16; ++digits) {
    const double level = roundToDigits(middle, digits);
    if (std::abs(level - middle) < (above - below) / 4) return level;
  }
  return above;
}

}  // namespace

std::vector<Histogram::Bin> lowestValues(const Region& region, std::size_t most, const Progress& progress) {
  using Counts = std::map<double, std::int64_t>;
  const auto add = [most](Counts& counts, double value, std::int64_t voxels) {
    if (std::isnan(value) || (counts.size() == most && value > counts.rbegin()->first)) return;
    counts[value + 0.0] += voxels;
    if (counts.size() > most) counts.erase(std::prev(counts.end()));
  };
  Counts total;
  std::mutex mutex;
  region.forEachBlock(progress, [&](std::size_t firstRow, std::size_t endRow) {
    Counts part;
    const auto countRows = [&](const auto& stored) {
      region.forEachInside(stored, firstRow, endRow, [&](auto voxel) { add(part, region.image.valueOf(voxel), 1); });
    };
    std::visit(countRows, region.image.voxels);
    const std::scoped_lock lock(mutex);
    for (const auto& [value, voxels] : part) add(total, value, voxels);
  });
  std::vector<Histogram::Bin> bins;
  bins.reserve(total.size());
  for (const auto& [value, voxels] : total) bins.push_back({value, voxels});
  return bins;
}

Histogram histogramOf(const Region& region, const Progress& progress) {
  const auto count = [&]<class Stored>(const std::vector<Stored>& stored) {
    if constexpr (std::is_integral_v<Stored>) {
      return histogramOfCodes(region, stored, progress);
    } else {
      return histogramOfReals(region, stored, progress);
    }
  };
  Histogram histogram = std::visit(count, region.image.voxels);
  if (histogram.isExact && !histogram.bins.empty()) {
    histogram.lowest = histogram.bins.front().value;
    histogram.highest = histogram.bins.back().value;
  }
  return histogram;
}

double otsuLevel(const Histogram& histogram) {
  std::vector<Histogram::Bin> bins = histogram.bins;
  std::erase_if(bins, [](const Histogram::Bin& bin) { return !std::isfinite(bin.value); });
  if (bins.size() < 2) return bins.empty() ? 0 : bins.front().value;
  // Values are scaled to run from 0 to 1, so that no square overflows.
  const auto scaled = [&](std::size_t k) {
    return (bins[k].value / 2 - bins.front().value / 2) / (bins.back().value / 2 - bins.front().value / 2);
  };
  double voxels = 0;
  double sum = 0;
  for (std::size_t k = 0; k < bins.size(); ++k) {
    voxels += static_cast<double>(bins[k].voxels);
    sum += static_cast<double>(bins[k].voxels) * scaled(k);
  }
  // The variance between the classes is proportional to n₀ n₁ (μ₀ − μ₁)².
  double voxelsBelow = 0;
  double sumBelow = 0;
  double greatest = -1;
  std::size_t best = 0;
  for (std::size_t k = 0; k + 1 < bins.size(); ++k) {
    voxelsBelow += static_cast<double>(bins[k].voxels);
    sumBelow += static_cast<double>(bins[k].voxels) * scaled(k);
    const double difference = sumBelow / voxelsBelow - (sum - sumBelow) / (voxels - voxelsBelow);
    const double variance = voxelsBelow * (voxels - voxelsBelow) * difference * difference;
    if (variance <= greatest) continue;
    greatest = variance;
    best = k;
  }
  return levelBetween(bins[best].value, bins[best + 1].value);
}

}  // namespace meander
