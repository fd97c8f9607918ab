#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace meander::io {

/// The columns of a LAMMPS data file's Atoms section, before any image flags.
struct AtomStyle {
  std::string_view name;
  std::string_view columns;  ///< Separated by spaces.
  /// The order in LAMMPS's manual, where that is not the one that LAMMPS reads and writes.
  std::string_view manualColumns = {};
};

std::span<const AtomStyle> atomStyles();

/// By the first word of a command such as "hybrid sphere/kk dipole"; null if unknown.
const AtomStyle* findAtomStyle(std::string_view command);

/// A hybrid style has each column once, in the order in which its sub-styles bring them.
void addSubStyleColumns(const AtomStyle& style, std::vector<std::string>& columns);

}  // namespace meander::io
