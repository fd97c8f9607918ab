#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "core/model/table.hpp"

namespace meander {

using ColumnLookup = std::function<std::optional<Column>(std::string_view name)>;

/// Evaluates comparisons of a column with a value (<, <=, >, >=, ==, !=), joined by `and` (`&&`) and `or` (`||`), with
/// brackets. Returns 1 for each row that passes; a row without a value passes no comparison.
/// Throws UsageError for bad syntax, InputError for an unknown column or a comparison that does not suit the column.
/// Adds a sentence to `doubts` for each text that a column is compared with, but does not hold.
std::vector<std::uint8_t> evaluateCondition(std::string_view condition, std::size_t rowCount,
                                            const ColumnLookup& lookup, std::vector<std::string>* doubts = nullptr);

/// Throws UsageError for bad syntax.
void checkConditionSyntax(std::string_view condition);

}  // namespace meander
