#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace meander {

/// Text values, each stored once.
struct Labels {
  std::vector<std::string> names;
  std::vector<std::int32_t> index;  ///< Per row, into `names`.

  bool operator==(const Labels&) const = default;
  std::size_t size() const { return index.size(); }
  const std::string& operator[](std::size_t row) const { return names[index[row]]; }
};

struct Column {
  std::string name;
  /// Among doubles, NaN means "does not apply".
  std::variant<std::vector<double>, std::vector<std::int64_t>, Labels> values;

  std::size_t size() const;
  /// The value as a number; for text, the index of its label.
  double number(std::size_t row) const;
};

/// Columns of equal length.
struct Table {
  std::vector<Column> columns;

  std::size_t rowCount() const { return columns.empty() ? 0 : columns.front().size(); }
  /// The first column of that name, or null.
  const Column* find(std::string_view name) const;
};

}  // namespace meander
