#include "core/analysis/scans/label_choice.hpp"

#include <algorithm>

#include "core/analysis/common/wording.hpp"

namespace meander {
namespace {

/// Numbered grains or pores are whole numbers that mostly repeat their neighbour, which a scan's noise does not.
bool holdsNumberedRegions(const Region& region) {
  constexpr std::size_t kRowsTried = 997;
  std::size_t pairs = 0;
  std::size_t equal = 0;
  const std::size_t rows = std::min(kRowsTried, region.rowCount());
  for (std::size_t k = 0; k < rows; ++k) {
    const std::size_t start = region.startOf(k * region.rowCount() / rows);
    for (std::size_t voxel = start + 1; voxel < start + region.rowLength(); ++voxel) {
      const double value = region.image.at(voxel);
      const double before = region.image.at(voxel - 1);
      if (std::isnan(value) || value == 0 || before == 0) continue;
      if (value != std::floor(value)) return false;
      ++pairs;
      equal += value == before ? 1 : 0;
    }
  }
  return 3 * equal > 2 * pairs;
}

}  // namespace

std::string labelText(const Image& image, double value) {
  return image.isSinglePrecision ? fmt::to_string(static_cast<float>(value)) : fmt::to_string(value);
}

std::vector<double> separateLabels(const Scan& scan, const Settings& settings) {
  const Histogram& histogram = scan.histogram();
  if (settings.scan.threshold || !settings.read.labels.empty() || !settings.scan.conductivities.empty() ||
      hasManyValues(histogram)) {
    return {};
  }
  std::vector<double> labels(histogram.bins.size());
  std::ranges::transform(histogram.bins, labels.begin(), &Histogram::Bin::value);
  if (std::ssize(labels) - std::ranges::count(labels, 0) < 2) labels.clear();
  return labels;
}

void requireLabelChoice(const Scan& scan, const Settings& settings) {
  std::vector<std::string> words;
  std::vector<Remedy> remedies;
  for (const double label : separateLabels(scan, settings)) {
    words.push_back(labelText(*scan.frame().image, label));
    remedies.push_back({fmt::format("Label {} conducts", words.back()), {{"labels", words.back()}}});
  }
  if (words.empty()) return;
  throw ChoiceNeeded(fmt::format("{}: the image has the labels {}; choose what conducts, as with --labels {} or "
                                 "--conductivity {}=1",
                                 scan.frame().file, listInWords(words, "and"), words.front(), words.front()),
                     std::move(remedies));
}

void requireSegmentation(const Scan& scan, const Settings& settings) {
  const Histogram& histogram = scan.histogram();
  if (!hasManyValues(histogram) || settings.scan.threshold || !settings.read.labels.empty()) return;
  const std::size_t conductivities = settings.scan.conductivities.size();
  const bool areRegions = holdsNumberedRegions(scan.region());
  if (conductivities > 0 && (areRegions || (histogram.isExact && 2 * conductivities >= histogram.bins.size()))) return;

  const std::string values = fmt::format("{}: the image has {} values from {:.7g} to {:.7g}", scan.frame().file,
                                         histogram.isExact ? fmt::to_string(histogram.bins.size()) : "over 256",
                                         histogram.lowest, histogram.highest);
  if (areRegions) {
    throw ChoiceNeeded(
        values +
            ", like numbered grains or pores. Give --labels 0 for the space between them, or --labels 1: "
            "for all of them together. If it is a greyscale image, give --threshold otsu or a value",
        {{"The space between them conducts", {{"labels", "0"}}}, {"The numbered regions conduct", {{"labels", "1:"}}}});
  }
  throw ChoiceNeeded(
      fmt::format("{}, like a greyscale scan, and has no pores until it is segmented. Give --threshold otsu, which is "
                  "{} here, or a value; add --labels 0 if the pores are dark, or --labels 1 if they are bright",
                  values, otsuLevel(histogram)),
      {{"Segment: the pores are dark", {{"threshold", "otsu"}, {"labels", "0"}}},
       {"Segment: the pores are bright", {{"threshold", "otsu"}, {"labels", "1"}}}});
}

}  // namespace meander
