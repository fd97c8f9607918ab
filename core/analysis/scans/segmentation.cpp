#include "core/analysis/scans/segmentation.hpp"

#include <algorithm>
#include <cfloat>

#include "core/analysis/common/wording.hpp"
#include "core/analysis/scans/label_choice.hpp"
#include "core/model/label_ranges.hpp"
#include "core/model/plural.hpp"

namespace meander {
namespace {

/// So that a typed 0.1 finds the 0.1 of single precision.
double inPrecisionOf(const Image& image, double value) {
  return image.isSinglePrecision && std::abs(value) <= FLT_MAX ? static_cast<float>(value) : value;
}

/// `byteOf(value)` for each voxel of the region's box, and `outside` beyond its mask.
template <class ByteOf>
std::vector<std::uint8_t> mappedVoxels(const Region& region, const ByteOf& byteOf, std::uint8_t outside,
                                       const Progress& progress) {
  std::vector<std::uint8_t> ofCode(region.image.table.size());
  std::ranges::transform(region.image.table, ofCode.begin(), byteOf);
  std::vector<std::uint8_t> bytes;
  io::resizeLarge(bytes, region.box.size());
  const auto mapRow = [&]<class Stored>(const std::vector<Stored>& stored, std::size_t row) {
    const std::size_t length = region.rowLength();
    const std::span<const Stored> from(&stored[region.startOf(row)], length);
    std::uint8_t* to = &bytes[row * length];
    if constexpr (std::is_integral_v<Stored>) {
      std::ranges::transform(from, to, [table = ofCode.data()](Stored code) { return table[code]; });
    } else {
      std::ranges::transform(from, to, byteOf);
    }
    if (region.inside.empty()) return;
    const std::uint8_t* inside = &region.inside[row * length];
    for (std::size_t x = 0; x < length; ++x) to[x] = inside[x] != 0 ? to[x] : outside;
  };
  region.forEachBlock(progress, [&](std::size_t firstRow, std::size_t endRow) {
    for (std::size_t row = firstRow; row < endRow; ++row)
      std::visit([&](const auto& stored) { mapRow(stored, row); }, region.image.voxels);
  });
  return bytes;
}

std::vector<std::string> labelWords(const Image& image, const Volume& volume, bool conducts) {
  std::vector<std::string> words;
  for (const Volume::Label& label : volume.labels) {
    if (label.conducts == conducts && !std::isnan(label.value)) words.push_back(labelText(image, label.value));
  }
  return words;
}

}  // namespace

Segmentation::Segmentation(const Scan& scan, const Settings& settings)
    : scan_(scan),
      chosen_(settings.read.labels),
      conductivities_(settings.scan.conductivities),
      volume_{.counts = scan.box().counts(), .first = scan.box().low} {
  requireSegmentation(scan, settings);
  const Image& image = *scan.frame().image;
  for (LabelRange& range : chosen_) range = {inPrecisionOf(image, range.low), inPrecisionOf(image, range.high)};
  for (LabelValue& entry : conductivities_) entry.label = inPrecisionOf(image, entry.label);
  std::ranges::sort(conductivities_, {}, &LabelValue::label);
  makeLabels(settings.scan);
  if (separateLabels(scan, settings).empty()) {
    chooseConductors(settings);
    explain(settings);
    warnOfAbsentLabels();
  }
  if (const std::int64_t voxels = scan.histogram().notNumbers; voxels > 0)
    warn(notices_, Notice::Topic::File, "NaN, the value of {}, does not conduct.", counted(voxels, "voxel"));
}

bool Segmentation::isChosen(double value) const {
  return std::ranges::any_of(chosen_,
                             [&](const LabelRange& range) { return range.low <= value && value <= range.high; });
}

std::uint8_t Segmentation::labelOf(double value) const {
  const std::size_t last = volume_.labels.size() - 1;
  if (std::isnan(value)) return static_cast<std::uint8_t>(last);
  if (rule_ == Rule::Threshold) return value < level_ ? 0 : 1;
  if (rule_ == Rule::Ranges) return isChosen(value) ? 1 : 0;
  const auto found = std::ranges::lower_bound(listed_, value);
  if (found != listed_.end() && *found == value) return static_cast<std::uint8_t>(found - listed_.begin());
  return static_cast<std::uint8_t>(std::min(listed_.size(), last));
}

void Segmentation::makeLabels(const ScanSettings& settings) {
  const Histogram& histogram = scan_.histogram();
  std::vector<double> values{0, 1};
  if (settings.threshold) {
    rule_ = Rule::Threshold;
    volume_.threshold = settings.threshold->value ? *settings.threshold->value : otsuLevel(histogram);
    level_ = inPrecisionOf(*scan_.frame().image, *volume_.threshold);
  } else if (!hasManyValues(histogram)) {
    for (const Histogram::Bin& bin : histogram.bins) listed_.push_back(bin.value);
    values = listed_;
  } else if (conductivities_.empty()) {
    rule_ = Rule::Ranges;
  } else {
    constexpr std::size_t kMostListed = Volume::kOutside - 2;
    if (conductivities_.size() > kMostListed)
      throw LimitError(fmt::format("at most {} labels can be given a conductivity", kMostListed));
    for (const LabelValue& entry : conductivities_) listed_.push_back(entry.label);
    values = listed_;
    // The others go by the lowest of their values.
    for (const Histogram::Bin& bin : lowestValues(scan_.region(), listed_.size() + 1)) {
      if (values.size() == listed_.size() && std::ranges::count(listed_, bin.value) == 0) values.push_back(bin.value);
    }
  }
  if (histogram.notNumbers > 0) values.push_back(std::nan(""));
  for (const double value : values) volume_.labels.push_back({value});
  if (!histogram.isExact) return;
  for (const Histogram::Bin& bin : histogram.bins) volume_.labels[labelOf(bin.value)].voxels += bin.voxels;
  volume_.labels.back().voxels += histogram.notNumbers;
}

void Segmentation::chooseConductors(const Settings& settings) {
  for (Volume::Label& label : volume_.labels) {
    if (!conductivities_.empty()) {
      const auto entry = std::ranges::find(conductivities_, label.value, &LabelValue::label);
      label.conducts = entry != conductivities_.end() && entry->value > 0;
      if (label.conducts) label.conductivity = entry->value;
    } else if (rule_ == Rule::Ranges || chosen_.empty()) {
      label.conducts = label.value != 0 && !std::isnan(label.value);
    } else {
      label.conducts = isChosen(label.value);
    }
  }
  const std::vector<std::string> open = labelWords(*scan_.frame().image, volume_, true);
  volume_.conducting = open.empty() ? "none" : fmt::to_string(fmt::join(open, ","));
  if (rule_ == Rule::Ranges || (open.empty() && !chosen_.empty()))
    volume_.conducting = labelRangesText(settings.read.labels);
}

void Segmentation::explain(const Settings& settings) {
  constexpr auto kTopic = Notice::Topic::File;
  const Histogram& histogram = scan_.histogram();
  const auto tell = [&](std::string text) { notices_.push_back(Notice::info(kTopic, std::move(text))); };
  if (!chosen_.empty() && !conductivities_.empty() &&
      std::ranges::any_of(volume_.labels, [&](const auto& label) { return label.conducts != isChosen(label.value); })) {
    warn(notices_, kTopic, "The conductivities decide what conducts, so the chosen labels have no effect.");
  }
  if (rule_ == Rule::Threshold) {
    tell(fmt::format("Values below {}{} are label 0, and the others label 1.", *volume_.threshold,
                     settings.scan.threshold->value ? "" : ", Otsu's threshold,"));
    if (level_ <= histogram.lowest || level_ > histogram.highest) {
      warn(notices_, kTopic, "The threshold splits nothing: the values run from {:.7g} to {:.7g}.", histogram.lowest,
           histogram.highest);
    }
    if (chosen_.empty() && conductivities_.empty()) {
      notices_.push_back(Notice::warning(
          kTopic, "The bright voxels conduct. If the pores are dark, as in most scans, give --labels 0.",
          {{"The pores are dark", {{"labels", "0"}}}, {"The pores are bright", {{"labels", "1"}}}}));
      return;
    }
  } else if (hasManyValues(histogram)) {
    tell(fmt::format("The image's values run from {:.7g} to {:.7g}; those among the chosen labels conduct.",
                     histogram.lowest, histogram.highest));
    return;
  }
  const std::vector<std::string> open = labelWords(*scan_.frame().image, volume_, true);
  const std::vector<std::string> closed = labelWords(*scan_.frame().image, volume_, false);
  if (open.empty()) {
    if (!closed.empty()) warn(notices_, kTopic, "No voxel conducts: the image holds only {}.", fmt::join(closed, ", "));
  } else if (closed.empty()) {
    tell(fmt::format("Every voxel conducts: the image holds only {}.", fmt::join(open, ", ")));
  } else {
    tell(fmt::format("Voxels of value {} conduct, and those of value {} do not.", fmt::join(open, ", "),
                     fmt::join(closed, ", ")));
  }
}

void Segmentation::warnOfAbsentLabels() {
  const Histogram& histogram = scan_.histogram();
  const auto occurs = [&](const LabelRange& range) {
    const auto holds = [&](double value) { return range.low <= value && value <= range.high; };
    if (rule_ == Rule::Threshold) return holds(0) || holds(1);
    if (!histogram.isExact) return range.low <= histogram.highest && range.high >= histogram.lowest;
    return std::ranges::any_of(histogram.bins, holds, &Histogram::Bin::value);
  };
  std::vector<LabelRange> named = chosen_;
  for (const LabelValue& entry : conductivities_) named.push_back({entry.label, entry.label});
  const std::string_view hint = rule_ == Rule::Threshold ? "; after a threshold the labels are 0 and 1" : "";
  for (const LabelRange& range : named) {
    if (occurs(range)) continue;
    if (range.low == range.high) {
      warn(notices_, Notice::Topic::File, "No voxel has the label {:.7g}{}.", range.low, hint);
    } else {
      warn(notices_, Notice::Topic::File, "No voxel has a label from {:.7g} to {:.7g}{}.", range.low, range.high, hint);
    }
  }
}

Volume Segmentation::volume(const Progress& progress) const {
  const Region region = scan_.region();
  Volume volume = volume_;
  volume.open = mappedVoxels(region, [this](double value) { return std::uint8_t{conducts(value)}; }, 0, progress);
  const bool openTellsAll = region.inside.empty() && volume.labels.size() <= 2 &&
                            std::ranges::count(volume.labels, true, &Volume::Label::conducts) == 1;
  if (!openTellsAll)
    volume.labelOf = mappedVoxels(region, [this](double value) { return labelOf(value); }, Volume::kOutside, progress);
  if (!scan_.histogram().isExact) countLabels(volume);
  return volume;
}

}  // namespace meander
