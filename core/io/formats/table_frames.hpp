#pragma once

#include "core/io/formats/table_dialect.hpp"
#include "core/io/parsing/rows.hpp"

namespace meander::io {

/// A spreadsheet's row of totals or means, which is no particle.
bool isSummaryRow(std::string_view line, char delimiter);

/// The rows that share a value in a table's column of steps or times. They need not be consecutive.
struct TableFrame {
  std::optional<double> value;  ///< Empty if it is no number.
  Rows rows{{.isSkipped = isEmptyTableLine}};
};

/// The column that tells the frames apart: one of steps or, failing that, of times.
std::optional<std::size_t> frameColumnOf(const std::vector<Heading>& headings);

/// The frames of the rows from the cursor on, in the order of their values. Empty if the table is one structure: it has
/// one value throughout, or its times belong to single particles, as those of their birth do.
std::vector<TableFrame> findTableFrames(const Cursor& cursor, char delimiter, const std::vector<Heading>& headings);

}  // namespace meander::io
