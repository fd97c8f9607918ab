#pragma once

#include <initializer_list>

#include "core/io/parsing/cursor.hpp"
#include "core/model/frame.hpp"

namespace meander::io {

/// What to take from a file that chemfiles decodes.
struct ChemfilesFormat {
  const char* name;  ///< As chemfiles calls it.
  const char* lengthUnit;
  bool namesAtoms = false;
};

/// Decodes frame `index` of the file that `pieces` make. The callers find each frame and check its sizes first, since
/// chemfiles trusts them, indexes a whole file at once, and cannot tell an unfinished frame from a damaged one.
/// Types get only the elements that the file states. Throws InputError.
Frame decodeWithChemfiles(const Cursor& cursor, const ChemfilesFormat& format,
                          std::initializer_list<std::string_view> pieces, std::size_t index = 0);

}  // namespace meander::io
