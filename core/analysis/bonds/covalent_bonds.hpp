#pragma once

#include <set>

#include "core/analysis/bonds/element_survey.hpp"
#include "core/compute/backend.hpp"

namespace meander {

/// The covalent rule as it applies to one sample. Elements go by atomic number, and lengths by the sample's unit.
struct CovalentBonds {
  double angstrom = 1;
  bool joinsHydrogens = true;  ///< False where two hydrogens as near as in H₂ are a disordered site.
  std::set<int> cations;       ///< Of an ionic solid, whose anions alone join them.
  std::set<int> metals;        ///< Of a metallic phase, in which covalent radii miss neighbours.
  double metalCutoff = 0;      ///< The first minimum of their own g(r).

  bool operator==(const CovalentBonds&) const = default;
  /// 0 for two elements that do not bond.
  double longestBond(const Element& first, const Element& second, double tolerance) const;
};

/// Why the elements alone rule covalent radii out, as the start of a sentence; empty if they do not.
std::string objectionOfElements(const Sample& sample, const ElementSurvey& counted);
/// The same from the atoms' surroundings.
std::string objectionOfSurroundings(const ElementSurvey& survey);

/// Adds a notice for each way in which it departs from the plain radii.
CovalentBonds fitCovalentBonds(Backend& backend, const Sample& sample, const ElementSurvey& survey,
                               std::vector<Notice>& notices);

}  // namespace meander
