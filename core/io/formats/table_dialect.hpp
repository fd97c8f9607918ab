#pragma once

#include <optional>
#include <string>

#include "core/io/parsing/text.hpp"

namespace meander::io {

/// How a text table is laid out.
struct TableDialect {
  char delimiter = ' ';         ///< A space stands for any run of blanks.
  std::int64_t firstRow = 0;    ///< Lines before the data.
  std::string header;           ///< The line that names the columns, or empty.
  bool hasCoordinates = false;  ///< The header names x, y and z, or x and y alone.
};

/// From the first lines of the file.
std::optional<TableDialect> findTableDialect(std::string_view head);

/// Appends the line's cells, without their quotes and the blanks around them.
void splitCells(std::string_view line, char delimiter, Words& cells);

/// Comments, blank lines, and the empty rows that spreadsheets write.
bool isEmptyTableLine(std::string_view line);

struct Heading {
  std::string name;
  std::string role;  ///< As for `ColumnSpec`.
  std::string unit;  ///< From "x (nm)" or "x [nm]".
};

std::vector<Heading> readHeadings(std::string_view header, char delimiter);

}  // namespace meander::io
