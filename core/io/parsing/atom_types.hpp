#pragma once

#include "core/io/parsing/cursor.hpp"
#include "core/model/frame.hpp"

namespace meander::io {

/// Sets `types` and `typeTable` from a name per atom. Names for one number (2 and 2.0) become one type.
void setTypes(Frame& frame, Labels names);
/// The same, but throws LimitError for too many.
void setTypes(const Cursor& cursor, Frame& frame, Labels names);

/// Gives each type the element that all its atoms have in `symbols`. False if some type has several.
bool setElements(Frame& frame, const Labels& symbols);

/// Gives the types that have no element the one that their names or labels and the columns `residue` and `mass` tell.
/// A name that means two elements, as CA does in a protein with calcium ions, becomes two types.
void assignElements(Frame& frame);

/// Reports guesses such as "1 = C", unless there are none.
void noteGuessedElements(Frame& frame, std::string_view basis, const std::vector<std::string>& guesses);

}  // namespace meander::io
