#include "core/io/formats/table_numbers.hpp"

#include <fmt/format.h>

#include <cmath>

namespace meander::io {
namespace {

/// What the cells show of the point, or of the comma.
struct MarkUse {
  bool isDecimal = false;
  bool groups = false;
  std::string_view either;  ///< A cell such as "1,198".
};

MarkUse useOfMark(char mark, const Words& cells) {
  MarkUse use;
  for (const std::string_view cell : cells) {
    if (cell.find(mark) == std::string_view::npos) continue;
    const bool decimal = (mark == '.' ? toReal(cell) : toRealWithComma(cell)) || toGroupedReal(cell, mark);
    const bool groups = toGroupedReal(cell, mark == '.' ? ',' : '.').has_value();
    if (decimal && groups) use.either = cell;
    use.isDecimal = use.isDecimal || (decimal && !groups);
    use.groups = use.groups || (groups && !decimal);
  }
  return use;
}

}  // namespace

RowSyntax numberSyntaxOf(Cursor& cursor, const Words& lengths, char delimiter) {
  const MarkUse point = useOfMark('.', lengths);
  const MarkUse comma = useOfMark(',', lengths);
  // A mark that is in doubt is read as a thousands separator only where some cell shows digits in groups.
  const bool showsGroups = std::ranges::any_of(lengths, [](std::string_view cell) {
    return !toReal(cell) && !toRealWithComma(cell) && (toGroupedReal(cell, '.') || toGroupedReal(cell, ','));
  });
  if (point.isDecimal || comma.groups) return {.groupedDigits = showsGroups};
  if (comma.isDecimal || point.groups)
    return {.decimalComma = showsGroups || point.either.empty(), .groupedDigits = showsGroups};
  if (!point.either.empty() && !comma.either.empty()) return {};

  // Every mark stands before three digits. A program that writes three decimals gives them to whole numbers too, and
  // one that groups thousands leaves the hundreds bare.
  const bool isComma = !comma.either.empty();
  const bool hasHundreds = std::ranges::any_of(lengths, [](std::string_view cell) {
    return cell.find_first_of(".,") == std::string_view::npos && std::abs(toReal(cell).value_or(0)) >= 100;
  });
  if (isComma && hasHundreds && delimiter == ',') return {.groupedDigits = true};
  const bool inDoubt =
      isComma ? hasHundreds || delimiter == ',' : !point.either.empty() && hasHundreds && delimiter == ';';
  if (inDoubt) {
    cursor.fail(
        fmt::format("the mark in {} may be a decimal one or a thousands separator; save the table without "
                    "thousands separators, or with another number of decimals",
                    excerpt(isComma ? comma.either : point.either)));
  }
  return {.decimalComma = isComma, .groupedDigits = showsGroups};
}

bool isNumberIn(const RowSyntax& syntax, std::string_view cell) {
  return (syntax.decimalComma ? toRealWithComma(cell) : toReal(cell)) ||
         (syntax.groupedDigits && toGroupedReal(cell, syntax.decimalComma ? ',' : '.'));
}

}  // namespace meander::io
