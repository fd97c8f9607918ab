#pragma once

#include <map>

#include "core/analysis/common/sample.hpp"
#include "core/model/elements.hpp"

namespace meander {

/// What the atoms of one element have around them, from a fixed sample of them. All but the first two members are
/// means over those atoms, most of them of a yes or no.
struct Surroundings {
  Element element;
  std::size_t atoms = 0;

  double bonded = 0;            ///< Has a covalent bond.
  double bondedToNonmetal = 0;  ///< Has one to a non-metal.
  double implausible = 0;       ///< Has a bond far too short, or more than a non-metal can form.
  double inMetal = 0;           ///< A metal atom among six or more others, with no anion.
  double inIonicSolid = 0;      ///< Has two or more anions, and no carbon of a ligand near.
  double inHydrogenMolecule = 0;
  double overlapsHydrogen = 0;  ///< A bonded hydrogen with another as near as in H₂, as on a disordered site.
  double bonds = 0;             ///< Its number of bonds.
  double pairsAtLimit = 0;      ///< Its number of neighbours within 0.15 Å of the longest bond, on either side.
};

/// By atomic number.
using ElementSurvey = std::map<int, Surroundings>;

inline constexpr double kDefaultTolerance = 0.45;  ///< In Å.
inline constexpr double kLongestHydrogenBond =
    0.9;  ///< In Å: H₂ is 0.74 long, and hydrogens of one molecule lie 1.5 apart.

/// The nodes' elements and their numbers alone. Nodes without an element are left out.
ElementSurvey countElements(const Sample& sample);

/// Fills in the rest, for covalent bonds with the default tolerance. `angstrom` is one Å in the sample's unit.
void surveySurroundings(const Sample& sample, double angstrom, ElementSurvey& survey);

}  // namespace meander
