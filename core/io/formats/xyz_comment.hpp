#pragma once

#include "core/io/parsing/atom_columns.hpp"

namespace meander::io {

/// What the second line of an XYZ frame tells. Free text tells nothing.
struct XyzComment {
  std::optional<Cell> cell;  ///< A vector that is not periodic may be zero.
  std::vector<ColumnSpec> columns;
  std::optional<std::int64_t> timestep;
  std::optional<double> time;
};

XyzComment readXyzComment(Cursor& cursor);

}  // namespace meander::io
