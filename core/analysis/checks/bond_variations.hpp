#pragma once

#include "core/analysis/checks/check.hpp"

namespace meander {

/// A number of the bond rule that decides which atoms are joined. A check tries the values nearby, and a sweep without
/// a range a wider stretch of them.
struct BondVariation {
  Sweep::Kind kind;
  std::string_view setting;    ///< Its name in the catalogue.
  double chosen;               ///< The value in force.
  std::vector<double> nearby;  ///< Rising, with `chosen` among them.
};

/// The rule's own first, then the junctions'.
std::vector<BondVariation> bondVariationsOf(const Structure& structure);

/// The structure's bonds with that number changed. Cutoffs per pair change in proportion.
BondChoice variedBonds(const Structure& structure, Sweep::Kind kind, double value);

/// `chosen + unit * step` for each step, as far as that lies from 0 to `most`.
std::vector<double> valuesAround(double chosen, double unit, std::initializer_list<double> steps,
                                 double most = kInfinity);

}  // namespace meander
