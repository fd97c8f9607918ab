#pragma once

#include <span>
#include <string_view>

namespace meander::io {

/// The columns of a LAMMPS data file's Atoms section, before any image flags.
struct AtomStyle {
  std::string_view name;
  std::string_view columns;  ///< Separated by spaces.
};

std::span<const AtomStyle> atomStyles();

/// Null if unknown. A suffix such as /kk is ignored.
const AtomStyle* findAtomStyle(std::string_view name);

}  // namespace meander::io
