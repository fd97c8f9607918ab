#include "core/model/label_ranges.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/model/errors.hpp"
#include "core/model/typed_text.hpp"

namespace meander {

std::vector<LabelRange> parseLabelRanges(std::string_view text) {
  const auto end = [](std::string_view word, double missing) {
    return withoutBlanks(word).empty() ? missing : typedNumber<double>(word).value_or(std::nan(""));
  };
  std::vector<LabelRange> labels;
  for (const std::string_view word : partsBetween(text, ',')) {
    const std::size_t colon = word.find(':');
    const double low = end(word.substr(0, colon), -HUGE_VAL);
    const double high = end(colon == std::string_view::npos ? word : word.substr(colon + 1), HUGE_VAL);
    if (withoutBlanks(word).empty() || !(low <= high) || low == HUGE_VAL || high == -HUGE_VAL)
      throw UsageError(fmt::format("expected values or ranges such as 1,3 or 128:255, found '{}'", text));
    labels.push_back({low, high});
  }
  return labels;
}

std::string labelRangesText(std::span<const LabelRange> labels) {
  const auto end = [](double value) { return std::isinf(value) ? std::string() : fmt::to_string(value); };
  std::string text;
  for (const auto& [low, high] : labels)
    text += (text.empty() ? "" : ",") + end(low) + (low == high ? "" : ':' + end(high));
  return text;
}

}  // namespace meander
