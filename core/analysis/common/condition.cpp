#include "core/analysis/common/condition.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "core/model/errors.hpp"
#include "core/model/typed_text.hpp"

namespace meander {
namespace {

using RowMask = std::vector<std::uint8_t>;

struct Comparison {
  std::string_view symbol;
  bool less, equal, greater;

  template <class T>
  bool holds(T a, T b) const {
    return a < b ? less : a > b ? greater : a == b && equal;
  }
};

/// Longer symbols first.
constexpr std::array<Comparison, 7> kComparisons{{{"<=", true, true, false},
                                                  {">=", false, true, true},
                                                  {"==", false, true, false},
                                                  {"!=", true, false, true},
                                                  {"<", true, false, false},
                                                  {">", false, false, true},
                                                  {"=", false, true, false}}};

template <class T>
std::optional<T> wholeTextAs(std::string_view text) {
  const std::optional<T> value = typedNumber<T>(text);
  return value && std::isnan(static_cast<double>(*value)) ? std::nullopt : value;
}

RowMask compareLabels(const Column& column, const Comparison& comparison, std::string_view value) {
  const Labels& labels = std::get<Labels>(column.values);
  const auto number = wholeTextAs<double>(value);
  RowMask passes;
  for (const std::string& name : labels.names) {
    const auto own = wholeTextAs<double>(name);
    if (!(own && number) && comparison.less != comparison.greater) {
      throw InputError(fmt::format("'{}' cannot order the text '{}' of column '{}'", comparison.symbol,
                                   own ? value : name, column.name));
    }
    passes.push_back(own && number ? comparison.holds(*own, *number) : comparison.holds<std::string_view>(name, value));
  }
  RowMask mask(labels.size());
  std::ranges::transform(labels.index, mask.begin(), [&](std::int32_t label) { return passes[label]; });
  return mask;
}

RowMask compareColumn(const Column& column, const Comparison& comparison, std::string_view value) {
  if (std::holds_alternative<Labels>(column.values)) return compareLabels(column, comparison, value);
  const auto number = wholeTextAs<double>(value);
  if (!number) throw InputError(fmt::format("column '{}' holds numbers, and '{}' is not one", column.name, value));
  const auto* integers = std::get_if<std::vector<std::int64_t>>(&column.values);
  const auto integer = wholeTextAs<std::int64_t>(value);
  RowMask mask(column.size());
  for (std::size_t row = 0; row < mask.size(); ++row) {
    mask[row] = integers != nullptr && integer ? comparison.holds((*integers)[row], *integer)
                                               : comparison.holds(column.number(row), *number);
  }
  return mask;
}

/// Nothing for a number among numbers: a trajectory may lack that value in just this frame, and it is no misspelling.
std::optional<std::string> doubtAboutLabel(const Column& column, std::string_view value) {
  const auto* labels = std::get_if<Labels>(&column.values);
  if (labels == nullptr || std::ranges::count(labels->names, value) > 0) return std::nullopt;
  const auto isNumber = [](std::string_view text) { return wholeTextAs<double>(text).has_value(); };
  if (isNumber(value) && std::ranges::any_of(labels->names, isNumber)) return std::nullopt;
  const auto shown = std::span(labels->names).first(std::min<std::size_t>(labels->names.size(), 12));
  return fmt::format("No atom has the {} '{}'; the file has '{}'{}.", column.name, value, fmt::join(shown, "', '"),
                     shown.size() < labels->names.size() ? " and more" : "");
}

/// Evaluates as it parses. Without a lookup it only checks the syntax.
class ConditionParser {
 public:
  ConditionParser(std::string_view text, std::size_t rowCount, const ColumnLookup& lookup)
      : text_(text), rest_(text), rowCount_(rowCount), lookup_(lookup) {}

  std::vector<std::string> doubts;

  RowMask whole() {
    RowMask mask = anyOf(0);
    if (skipSpaces(); !rest_.empty()) fail("'and', 'or' or the end");
    return mask;
  }

 private:
  static constexpr std::string_view kEndsWord = " \t<>=!&|()";
  static constexpr int kMaxDepth = 32;

  RowMask anyOf(int depth) {
    RowMask mask = allOf(depth);
    while (takeSymbol("||") || takeKeyword("or"))
      std::ranges::transform(mask, allOf(depth), mask.begin(), std::bit_or<>());
    return mask;
  }

  RowMask allOf(int depth) {
    RowMask mask = term(depth);
    while (takeSymbol("&&") || takeKeyword("and"))
      std::ranges::transform(mask, term(depth), mask.begin(), std::bit_and<>());
    return mask;
  }

  RowMask term(int depth) {
    if (takeSymbol("(")) {
      if (depth == kMaxDepth) fail("fewer brackets");
      RowMask mask = anyOf(depth + 1);
      if (!takeSymbol(")")) fail("')'");
      return mask;
    }
    const std::string_view name = word("a column's name");
    const auto comparison =
        std::ranges::find_if(kComparisons, [this](const Comparison& c) { return takeSymbol(c.symbol); });
    if (comparison == kComparisons.end()) fail("<, <=, >, >=, == or !=");
    const std::string_view value = word("a value");
    if (!lookup_) return RowMask(rowCount_);
    const std::optional<Column> column = lookup_(name);
    if (!column) throw InputError(fmt::format("there is no column '{}'", name));
    if (auto doubt = doubtAboutLabel(*column, value)) doubts.push_back(std::move(*doubt));
    return compareColumn(*column, *comparison, value);
  }

  std::string_view word(std::string_view expected) {
    skipSpaces();
    const bool quoted = rest_.starts_with('"') || rest_.starts_with('\'');
    const std::size_t end =
        quoted ? rest_.find(rest_.front(), 1) : std::min(rest_.find_first_of(kEndsWord), rest_.size());
    if (end == 0 || end == std::string_view::npos) fail(quoted ? "a closing quote" : expected);
    const std::string_view found = quoted ? rest_.substr(1, end - 1) : rest_.substr(0, end);
    rest_.remove_prefix(quoted ? end + 1 : end);
    return found;
  }

  bool takeSymbol(std::string_view symbol) {
    skipSpaces();
    if (!rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  bool takeKeyword(std::string_view keyword) {
    skipSpaces();
    return rest_.substr(0, rest_.find_first_of(kEndsWord)) == keyword && takeSymbol(keyword);
  }

  void skipSpaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size())); }

  [[noreturn]] void fail(std::string_view expected) const {
    throw UsageError(fmt::format("in the condition '{}': expected {}, found {}", text_, expected,
                                 rest_.empty() ? "the end" : fmt::format("'{}'", rest_)));
  }

  std::string_view text_;
  std::string_view rest_;
  std::size_t rowCount_;
  const ColumnLookup& lookup_;
};

}  // namespace

std::vector<std::uint8_t> evaluateCondition(std::string_view condition, std::size_t rowCount,
                                            const ColumnLookup& lookup, std::vector<std::string>* doubts) {
  ConditionParser parser(condition, rowCount, lookup);
  RowMask mask = parser.whole();
  if (doubts != nullptr) std::ranges::move(parser.doubts, std::back_inserter(*doubts));
  return mask;
}

void checkConditionSyntax(std::string_view condition) { evaluateCondition(condition, 0, {}); }

}  // namespace meander
