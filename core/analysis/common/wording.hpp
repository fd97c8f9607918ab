#pragma once

#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "core/model/notice.hpp"
#include "core/model/settings.hpp"

namespace meander {

template <class... Args>
void warn(std::vector<Notice>& notices, Notice::Topic topic, fmt::format_string<Args...> sentence, Args&&... args) {
  notices.push_back(Notice::warning(topic, fmt::format(sentence, std::forward<Args>(args)...)));
}

/// "a", "a and b", "a, b and c".
template <class Items>
std::string listInWords(const Items& items, std::string_view last) {
  if (items.size() < 2) return fmt::format("{}", fmt::join(items, ""));
  return fmt::format("{} {} {}", fmt::join(items.begin(), items.end() - 1, ", "), last, items.back());
}

/// What follows "atoms" to say which, with its leading space; empty for all.
inline std::string describeSelection(const SampleSettings& sample) {
  std::string words;
  if (!sample.types.empty()) words += fmt::format(" of type {}", fmt::join(sample.types, ", "));
  if (!sample.where.empty()) words += fmt::format(" with {}", fmt::join(sample.where, " and "));
  return words;
}

/// What follows "a cell".
inline std::string describePeriodicity(const Cell& cell) {
  std::string axes;
  for (int axis = 0; axis < 3; ++axis) {
    if (cell.periodic[axis]) axes += axisName(axis);
  }
  return axes.empty() ? "that is not periodic" : "periodic along " + listInWords(axes, "and");
}

}  // namespace meander
