#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace meander {

/// One Å in that unit; empty for a word that is no unit of length.
std::optional<double> angstromInUnit(std::string_view unit);

/// The unit's usual symbol, from any way of typing it. Throws UsageError for an unknown one.
std::string lengthUnitNamed(std::string_view word);

/// The length unit of a LAMMPS unit style; empty for `lj` and for unknown words.
std::string lengthUnitOfStyle(std::string_view style);

/// A LAMMPS unit style with that length. LAMMPS has none for pm and mm, so their symbols serve as styles.
std::string unitStyleWithLength(std::string_view unit);

}  // namespace meander
