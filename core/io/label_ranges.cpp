#include "core/io/label_ranges.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/io/parsing/text.hpp"
#include "core/model/errors.hpp"

namespace meander {

std::vector<LabelRange> parseLabelRanges(std::string_view text) {
  const auto end = [](std::string_view word, double missing) {
    return io::isBlank(word) ? missing : io::toReal(io::trimmed(word)).value_or(std::nan(""));
  };
  std::vector<LabelRange> labels;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view word = text.substr(start, text.find(',', start) - start);
    const std::size_t colon = word.find(':');
    const double low = end(word.substr(0, colon), -HUGE_VAL);
    const double high = end(colon == std::string_view::npos ? word : word.substr(colon + 1), HUGE_VAL);
    if (io::isBlank(word) || !(low <= high) || low == HUGE_VAL || high == -HUGE_VAL)
      throw UsageError(fmt::format("expected values or ranges such as 1,3 or 128:255, found '{}'", text));
    labels.push_back({low, high});
    start += word.size() + 1;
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
