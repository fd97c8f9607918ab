#include "core/analysis/scans/scan_summary.hpp"

#include <algorithm>

#include "core/analysis/common/wording.hpp"
#include "core/analysis/scans/label_choice.hpp"
#include "core/model/scan_values.hpp"

namespace meander {
namespace {

std::string describeAtomCrop(const Frame& frame, const Crop& crop) {
  const std::string unit = frame.lengthUnit.empty() ? "" : " " + frame.lengthUnit;
  std::vector<std::string> ranges;
  for (int axis = 0; axis < 3; ++axis) {
    const auto& [low, high] = crop[axis];
    if (!low && !high) continue;
    ranges.push_back(fmt::format("{}{}{}", low ? fmt::format("{}{} ≤ ", *low, unit) : "", axisName(axis),
                                 high ? fmt::format(" < {}{}", *high, unit) : ""));
  }
  return ranges.empty() ? "" : fmt::format(" The sample was cropped to {}.", listInWords(ranges, "and"));
}

std::string describeVoxelCrop(const Image& image, const Volume& volume) {
  std::vector<std::string> ranges;
  for (int axis = 0; axis < 3; ++axis) {
    if (volume.counts[axis] == image.counts[axis]) continue;
    ranges.push_back(fmt::format("{} to {} along {}", volume.first[axis], volume.first[axis] + volume.counts[axis] - 1,
                                 axisName(axis)));
  }
  if (ranges.empty()) return {};
  return fmt::format(" It was cropped from a scan of {} × {} × {} voxels, keeping those from {}, counted from 0.",
                     image.counts.x, image.counts.y, image.counts.z, listInWords(ranges, "and"));
}

std::string describeMask(const std::string& mask) {
  if (mask.empty()) return {};
  const std::optional<int> axis = cylinderAxisOf(mask);
  return fmt::format(" Voxels outside {} counted neither as pore nor as solid.",
                     axis ? fmt::format("the inscribed cylinder along {}", axisName(*axis)) : "the mask " + mask);
}

std::string describeRange(const LabelRange& range) {
  if (range.low == range.high) return fmt::to_string(range.low);
  if (std::isinf(range.high)) return fmt::format("{} or more", range.low);
  if (std::isinf(range.low)) return fmt::format("{} or less", range.high);
  return fmt::format("{} to {}", range.low, range.high);
}

std::string describeConductors(const Image& image, const Volume& volume, const Settings& settings) {
  const bool hasConductivities = !settings.scan.conductivities.empty();
  std::vector<std::string> words;
  if (hasConductivities || settings.read.labels.empty()) {
    for (const Volume::Label& label : volume.labels) {
      if (!label.conducts) continue;
      const std::string name = labelText(image, label.value);
      words.push_back(hasConductivities ? fmt::format("{} for label {}", label.conductivity, name) : name);
    }
  } else {
    std::ranges::transform(settings.read.labels, std::back_inserter(words), describeRange);
  }
  if (words.empty()) return " No voxel counted as open.";
  if (hasConductivities)
    return fmt::format(" The conductivity was {}; any other label insulated.", listInWords(words, "and"));
  return fmt::format(" Voxels with a {} of {} counted as open.", volume.threshold ? "label" : "value",
                     listInWords(words, "or"));
}

}  // namespace

std::string describePreparation(const Frame& prepared, const Settings& settings) {
  if (!prepared.isVolume()) return describeAtomCrop(prepared, settings.scan.crop);
  if (!prepared.image) return {};
  const Volume& volume = *prepared.volume;
  std::string text = describeVoxelCrop(*prepared.image, volume) + describeMask(settings.scan.mask);
  if (volume.threshold) {
    text += fmt::format(" Values below {}{} became label 0, and the others label 1.", *volume.threshold,
                        settings.scan.threshold->value ? "" : ", the threshold by Otsu's method,");
  }
  return text + describeConductors(*prepared.image, volume, settings);
}

}  // namespace meander
