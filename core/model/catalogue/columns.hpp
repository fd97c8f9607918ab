#pragma once

#include <functional>
#include <span>
#include <variant>

#include "core/model/catalogue/subject.hpp"
#include "core/model/row.hpp"

namespace meander {

/// One cell of a row; monostate where nothing applies.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

/// The one description of a result. CSV, JSON, the window's table and tooltips, the C library and the manual's table
/// derive from it.
struct RowColumn {
  std::string name;
  Subjects appliesTo;
  std::string_view unit;        ///< Empty for a pure number or a text. "length" is the file's unit.
  std::string_view definition;  ///< A sentence or two.
  /// Left out, it is the entry of `Row::measures` with this name.
  std::function<Value(const Row&)> value;
};

/// In order. Scripts rely on the names.
std::span<const RowColumn> rowColumns();

/// Throws UsageError for an unknown name.
const RowColumn& rowColumn(std::string_view name);

}  // namespace meander
