#include "ui/document/image_data.hpp"

#include <algorithm>

#include "core/analysis/scans/scan.hpp"
#include "core/model/pore_values.hpp"

namespace meander {
namespace {

constexpr std::size_t kMostImageBars = 256;

bool hasWholeValues(const Histogram& histogram) {
  return histogram.isExact && std::ranges::all_of(histogram.bins, [](const Histogram::Bin& bin) {
           return bin.value == std::floor(bin.value);
         });
}

std::vector<double> fewValuesOf(const Histogram& histogram) {
  std::vector<double> values;
  if (hasManyValues(histogram)) return values;
  std::ranges::transform(histogram.bins, std::back_inserter(values), &Histogram::Bin::value);
  return values;
}

Statistics imageStatistics(const Histogram& histogram) {
  Statistics statistics{.whole = hasWholeValues(histogram)};
  for (const Histogram::Bin& bin : histogram.bins) statistics.count += bin.voxels;
  const auto percentile = [&](double share) {
    auto left = static_cast<std::int64_t>(share * static_cast<double>(statistics.count));
    for (const Histogram::Bin& bin : histogram.bins) {
      left -= bin.voxels;
      if (left < 0) return bin.value;
    }
    return histogram.highest;
  };
  statistics.finite = {histogram.lowest, histogram.lowest, histogram.highest, histogram.highest};
  // A rare label must keep a grey of its own.
  if (hasManyValues(histogram))
    statistics.finite = {histogram.lowest, percentile(0.02), percentile(0.98), histogram.highest};
  if (histogram.lowest > 0) statistics.positive = statistics.finite;
  return statistics;
}

/// A bar for each value, or else for each of some equal steps. A step of whole values holds equally many of them.
Table barsOf(const Histogram& histogram) {
  std::vector<double> values;
  std::vector<std::int64_t> voxels;
  const bool whole = hasWholeValues(histogram);
  double step = (histogram.highest - histogram.lowest) / kMostImageBars;
  if (whole) step = std::floor(step) + 1;
  const bool merges = histogram.bins.size() > kMostImageBars && std::isfinite(step) && step > 0;
  for (const Histogram::Bin& bin : histogram.bins) {
    double value = bin.value;
    if (merges) {
      const double bar = std::min(std::floor((value - histogram.lowest) / step), kMostImageBars - 1.0);
      value = histogram.lowest + (bar + 0.5) * step - (whole ? 0.5 : 0);
    }
    if (values.empty() || values.back() != value) {
      values.push_back(value);
      voxels.push_back(0);
    }
    voxels.back() += bin.voxels;
  }
  return {{{"value", std::move(values)}, {"voxels", std::move(voxels)}}};
}

}  // namespace

bool ImageData::isMasked() const { return !scan->region().inside.empty(); }

bool ImageData::isMaskedOut(const Triple<int>& voxel) const {
  const std::span<const std::uint8_t> inside = scan->region().inside;
  return !inside.empty() && contains(box, voxel) && inside[Grid{{}, box.counts()}.indexOf(voxel - box.low)] == 0;
}

Cell ImageData::wholeCell() const {
  const Grid grid{scan->cell(), box.counts()};
  Cell whole{grid.cell.origin};
  for (int k = 0; k < 3; ++k) {
    whole.origin += grid.step(k) * -box.low[k];
    whole.vectors[k] = grid.step(k) * image->counts[k];
  }
  return whole;
}

std::shared_ptr<const ImageData> describeImage(const std::shared_ptr<const Scan>& scan,
                                               const std::shared_ptr<const ImageData>& previous,
                                               const Progress& progress) {
  if (previous && previous->scan == scan) return previous;
  auto data = std::make_shared<ImageData>(scan->frame().image);
  const Histogram& histogram = scan->histogram();
  if (previous && previous->image == data->image) {
    data->statistics = previous->statistics;
    data->wholeValues = previous->wholeValues;
  } else {
    const bool keepsAll = scan->box().counts() == data->image->counts && scan->region().inside.empty();
    const Histogram whole = keepsAll ? histogram : histogramOf(*data->image, progress);
    data->statistics = imageStatistics(whole);
    data->wholeValues = fewValuesOf(whole);
  }
  data->scan = scan;
  data->box = scan->box();
  data->isGreyscale = hasManyValues(histogram);
  data->values = data->wholeValues.empty() ? fewValuesOf(histogram) : data->wholeValues;
  data->histogram = barsOf(histogram);
  data->otsuLevel = otsuLevel(histogram);
  return data;
}

}  // namespace meander
