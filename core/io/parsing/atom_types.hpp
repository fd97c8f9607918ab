#pragma once

#include "core/io/parsing/cursor.hpp"
#include "core/model/frame.hpp"

namespace meander::io {

/// Sets `types` and `typeTable` from a name per atom. Names for one number (2 and 2.0) become one type, and a name that
/// is written exactly as a chemical symbol gives its element.
void setTypes(const Cursor& cursor, Frame& frame, Labels names);

/// Gives each type the element that all its atoms have in `symbols`. False if some type has several.
bool setElements(Frame& frame, const Labels& symbols);

/// For formats whose types are meant as species: "FE" is iron, and with a notice so are "Fe2" and "Fe_pv".
/// Among `forceFieldNames`, "CA" and "OW" are a carbon and an oxygen.
void guessElementsFromNames(Frame& frame, bool forceFieldNames = false);

/// Reports guesses such as "1 = C", unless there are none.
void noteGuessedElements(Frame& frame, std::string_view basis, const std::vector<std::string>& guesses);

}  // namespace meander::io
