#include "core/model/typed_values.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/model/errors.hpp"
#include "core/model/typed_text.hpp"

namespace meander {
namespace {

[[noreturn]] void refuseValue(std::string_view expected, std::string_view found) {
  throw UsageError(fmt::format("expected {}, found '{}'", expected, found));
}

template <class T>
T parsedValue(std::string_view text, std::string_view expected) {
  const auto value = typedNumber<T>(text);
  if (!value) refuseValue(expected, text);
  return *value;
}

/// Splits where `splitsAt(place)` holds and no backslash comes before.
template <class Predicate>
std::vector<std::string> splitNames(std::string_view text, const Predicate& splitsAt) {
  std::vector<std::string> names(1);
  for (std::size_t place = 0; place < text.size(); ++place) {
    if (text[place] == '\\' && place + 1 < text.size()) {
      names.back() += text[++place];
    } else if (splitsAt(place)) {
      names.emplace_back();
    } else {
      names.back() += text[place];
    }
  }
  for (std::string& name : names) name = std::string(withoutBlanks(name));
  return names;
}

bool anyEmpty(const std::vector<std::string>& names) { return std::ranges::find(names, "") != names.end(); }

/// A backslash keeps a flag from splitting a name at one of its `separators`.
std::string escapedName(std::string_view name, std::string_view separators) {
  std::string escaped;
  for (const char c : name) {
    if (c == '\\' || separators.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace

double numberValue(std::string_view text) { return parsedValue<double>(text, "a number"); }

std::int64_t integerValue(std::string_view text) { return parsedValue<std::int64_t>(text, "a whole number"); }

std::size_t countValue(std::string_view text) {
  const std::int64_t count = integerValue(text);
  if (count < 1) refuseValue("1 or more", text);
  return count;
}

std::vector<double> numberValues(std::string_view text) {
  const auto words = splitNames(text, [&](std::size_t place) { return text[place] == ','; });
  std::vector<double> numbers(words.size());
  std::ranges::transform(words, numbers.begin(), numberValue);
  return numbers;
}

std::vector<std::int64_t> integerValues(std::string_view text) {
  std::vector<std::int64_t> integers;
  for (const std::string_view word : partsBetween(text, ',')) integers.push_back(integerValue(word));
  return integers;
}

std::array<double, 2> heightsValue(std::string_view text) {
  const auto heights = numberValues(text);
  if (heights.size() != 2) refuseValue("two heights", text);
  return {heights[0], heights[1]};
}

Vec3 lengthsValue(std::string_view text) {
  const auto lengths = numberValues(text);
  if (lengths.size() != 3) refuseValue("three lengths", text);
  return {lengths[0], lengths[1], lengths[2]};
}

std::vector<std::string> nameValues(std::string_view text) {
  auto names = splitNames(text, [&](std::size_t place) { return text[place] == ','; });
  if (anyEmpty(names)) refuseValue("names separated by commas", text);
  return names;
}

std::string namesText(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ",") + escapedName(name, ",");
  return list;
}

PairValue pairValue(std::string_view text) {
  const std::size_t equals = text.rfind('=');
  const std::string_view pair = text.substr(0, equals);
  const auto names = splitNames(pair, [&](std::size_t place) {
    return pair[place] == '-' && place > 0 && place + 1 < pair.size() && pair[place + 1] != '-';
  });
  if (equals == std::string_view::npos || names.size() != 2 || anyEmpty(names)) {
    refuseValue(names.size() > 2 ? R"(A-B=value, with \- for a dash inside a name)" : "A-B=value", text);
  }
  return {names[0], names[1], numberValue(text.substr(equals + 1))};
}

std::string pairText(const PairValue& pair) {
  return fmt::format("{}-{}={}", escapedName(pair.first, "-"), escapedName(pair.second, "-"), pair.value);
}

TypeValue typeValue(std::string_view text) {
  const std::size_t equals = text.rfind('=');
  const std::string_view type = withoutBlanks(text.substr(0, equals));
  if (equals == std::string_view::npos || type.empty()) refuseValue("A=value", text);
  return {std::string(type), numberValue(text.substr(equals + 1))};
}

std::string typeText(const TypeValue& entry) { return fmt::format("{}={}", entry.type, entry.value); }

std::pair<std::string, std::string> elementValue(std::string_view text) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string_view::npos || equals == 0 || equals + 1 == text.size()) refuseValue("TYPE=SYMBOL", text);
  return {std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))};
}

Triple<bool> periodicValue(std::string_view text) {
  if (text == "none") return {};
  if (text.empty() || text.find_first_not_of("xyz") != std::string_view::npos) {
    refuseValue("'none' or axes such as xy", text);
  }
  const auto has = [&](char axis) { return text.find(axis) != std::string_view::npos; };
  return {has('x'), has('y'), has('z')};
}

std::string periodicText(const Triple<bool>& periodic) {
  std::string axes;
  for (int axis = 0; axis < 3; ++axis) {
    if (periodic[axis]) axes += axisName(axis);
  }
  return axes.empty() ? "none" : axes;
}

CellParameters cellValue(std::string_view text) {
  const auto numbers = numberValues(text);
  if (numbers.size() != 3 && numbers.size() != 6) refuseValue("three lengths, or three lengths and three angles", text);
  CellParameters parameters{0, 0, 0, 90, 90, 90};
  std::ranges::copy(numbers, parameters.begin());
  return parameters;
}

std::size_t choiceValue(std::string_view text, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, text);
  if (found == words.end()) refuseValue(fmt::format("one of {}", fmt::join(words, ", ")), text);
  return found - words.begin();
}

void requirePositive(std::string_view what, double value) {
  if (!(value > 0 && std::isfinite(value))) {
    throw UsageError(fmt::format("{} must be a number greater than 0, not {}", what, value));
  }
}

void requireNotNegative(std::string_view what, double value) {
  if (!(value >= 0 && std::isfinite(value))) {
    throw UsageError(fmt::format("{} must be a number of 0 or more, not {}", what, value));
  }
}

}  // namespace meander
