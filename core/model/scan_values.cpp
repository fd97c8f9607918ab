#include "core/model/scan_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/model/errors.hpp"
#include "core/model/typed_text.hpp"

namespace meander {
namespace {

std::optional<double> finiteNumber(std::string_view text) {
  const auto number = typedNumber<double>(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

void validateConductivities(const std::vector<LabelValue>& conductivities) {
  for (const auto& [label, value] : conductivities) {
    if (value != 0 && !(value >= 1e-100 && value <= 1e100)) {
      throw UsageError(
          fmt::format("the conductivity of label {} must be 0, or from 1e-100 to 1e100, not {}", label, value));
    }
    if (std::ranges::count(conductivities, label, &LabelValue::label) > 1)
      throw UsageError(fmt::format("label {} is given more than one conductivity", label));
  }
  if (!conductivities.empty() && std::ranges::max(conductivities, {}, &LabelValue::value).value == 0)
    throw UsageError("at least one label's conductivity must be greater than 0");
}

}  // namespace

std::optional<int> cylinderAxisOf(std::string_view mask) {
  const auto found = std::ranges::find(kCylinderMasks, mask);
  if (found == kCylinderMasks.end()) return std::nullopt;
  return static_cast<int>(found - kCylinderMasks.begin());
}

Threshold thresholdValue(std::string_view text) {
  if (text == "otsu" || text == "Otsu") return {};
  if (const auto value = finiteNumber(text)) return {value};
  throw UsageError(fmt::format("expected a number or 'otsu', found '{}'", text));
}

std::string thresholdText(const Threshold& threshold) {
  return threshold.value ? fmt::to_string(*threshold.value) : "otsu";
}

Triple<CropRange> cropValue(std::string_view text) {
  const auto refusal = [&] {
    return UsageError(fmt::format("expected a range for each axis, such as 10:90,:,2:-2, found '{}'", text));
  };
  const auto end = [&](std::string_view word) {
    const auto number = finiteNumber(word);
    if (!number && !withoutBlanks(word).empty()) throw refusal();
    return number;
  };
  const auto ranges = partsBetween(text, ',');
  if (ranges.size() != 2 && ranges.size() != 3) throw refusal();
  Triple<CropRange> crop{};
  for (int axis = 0; axis < std::ssize(ranges); ++axis) {
    const auto ends = partsBetween(ranges[axis], ':');
    if (ends.size() != 2) throw refusal();
    crop[axis] = {end(ends[0]), end(ends[1])};
  }
  return crop;
}

std::string cropText(const Triple<CropRange>& crop) {
  const auto end = [](std::optional<double> value) { return value ? fmt::to_string(*value) : std::string(); };
  const auto range = [&](const CropRange& along) { return end(along.low) + ':' + end(along.high); };
  return fmt::format("{},{},{}", range(crop.x), range(crop.y), range(crop.z));
}

std::vector<LabelValue> labelValues(std::string_view text) {
  std::vector<LabelValue> entries;
  for (const std::string_view word : partsBetween(text, ',')) {
    const auto sides = partsBetween(word, '=');
    const auto label = finiteNumber(sides.front());
    const auto value = typedNumber<double>(sides.back());
    if (sides.size() != 2 || !label || !value)
      throw UsageError(fmt::format("expected LABEL=value, such as 128=0.1, found '{}'", word));
    entries.push_back({*label, *value});
  }
  return entries;
}

std::string labelValueText(const LabelValue& entry) { return fmt::format("{}={}", entry.label, entry.value); }

void validate(const ScanSettings& scan) {
  if (scan.threshold && !std::isfinite(scan.threshold->value.value_or(0)))
    throw UsageError("the threshold must be a finite number");
  for (int axis = 0; axis < 3; ++axis) {
    const auto& [low, high] = scan.crop[axis];
    if (!std::isfinite(low.value_or(0)) || !std::isfinite(high.value_or(0)))
      throw UsageError("the ends of the crop must be finite numbers");
    // In a volume a negative end counts from the far side, so 2:-2 is sound.
    if (low && high && *low >= *high && !(*low >= 0 && *high < 0))
      throw UsageError(fmt::format("the crop {}:{} along {} is empty", *low, *high, axisName(axis)));
  }
  validateConductivities(scan.conductivities);
}

}  // namespace meander
