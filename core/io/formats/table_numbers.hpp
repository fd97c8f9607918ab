#pragma once

#include "core/io/parsing/fields.hpp"

namespace meander::io {

/// How a table writes its numbers, from some cells of its lengths. Fails where a mark may be a decimal one or a
/// thousands separator.
RowSyntax numberSyntaxOf(Cursor& cursor, const Words& lengths, char delimiter);

/// False for text, and for a number that is written in another way.
bool isNumberIn(const RowSyntax& syntax, std::string_view cell);

}  // namespace meander::io
