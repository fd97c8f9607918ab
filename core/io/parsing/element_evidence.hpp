#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/model/frame.hpp"

/// Tells chemical elements from what a file says about its atoms, for every format. Where the evidence does not settle
/// it, there is no element.
namespace meander::io {

/// The atoms that a file describes alike.
struct AtomKind {
  std::string name;
  std::string residue;      ///< Empty where the format has none; the whole file is then one residue.
  double mass = 0;          ///< In u; 0 if unknown.
  std::size_t example = 0;  ///< One such atom.
};

/// Where the atoms are. It decides between readings of a name such as "CO" or "NA".
struct AtomPlaces {
  std::span<const Vec3> positions;
  std::optional<Cell> cell;
  std::optional<double> angstrom = 1;  ///< In the unit of the positions; empty in reduced units.

  /// In Å, from that atom to the nearest other one; infinite if there is none.
  double nearestDistance(std::size_t atom) const;
};

/// A chemical symbol, or an empty string, for each kind.
std::vector<std::string> identifyElements(std::span<const AtomKind> kinds, const AtomPlaces& places);

/// The element that a field for chemical symbols gives, in any letter case and perhaps with a charge; else empty.
std::string elementOfSymbolField(std::string_view field);

}  // namespace meander::io
