#include "core/analysis/checks/bond_variations.hpp"

#include <numeric>

namespace meander {
namespace {

BondVariation variationOfCutoff(Sweep::Kind kind, std::string_view setting, double cutoff) {
  return {kind, setting, cutoff, valuesAround(cutoff, cutoff, {-0.15, -0.1, -0.06, -0.03, 0, 0.03, 0.06, 0.1, 0.15})};
}

}  // namespace

std::vector<double> valuesAround(double chosen, double unit, std::initializer_list<double> steps, double most) {
  std::vector<double> values;
  for (const double step : steps) {
    const double value = chosen + unit * step;
    if (value >= 0 && value <= most) values.push_back(value);
  }
  return values;
}

std::vector<BondVariation> bondVariationsOf(const Structure& structure) {
  using enum Sweep::Kind;
  const BondChoice& bonds = structure.bonds();
  std::vector<BondVariation> variations;
  if (structure.sample().nodeCount() == 0) return variations;
  if (const auto cutoff = structure.cutoff()) {
    variations.push_back(variationOfCutoff(Cutoff, "cutoff", *cutoff));
  } else if (bonds.rule == BondRule::Contacts && bonds.weight != Weight::Contact) {
    const std::vector<double> radii = bonds.sphereRadii(structure.sample());
    const double diameter = 2 * std::reduce(radii.begin(), radii.end()) / static_cast<double>(radii.size());
    variations.push_back(
        {Gap, "gap", bonds.gap, valuesAround(bonds.gap, diameter, {-0.02, -0.01, -0.001, 0, 0.001, 0.01, 0.02, 0.05})});
  } else if (bonds.covalent) {
    variations.push_back({Tolerance, "bond-tolerance", *bonds.tolerance,
                          valuesAround(*bonds.tolerance, bonds.covalent->angstrom,
                                       {-0.2, -0.15, -0.1, -0.05, 0, 0.05, 0.1, 0.15, 0.2})});
  } else if (bonds.rule == BondRule::Hydrogen) {
    variations.push_back(variationOfCutoff(HydrogenDistance, "hydrogen-distance", *bonds.hydrogenDistance));
    variations.push_back({HydrogenAngle, "hydrogen-angle", *bonds.hydrogenAngle,
                          valuesAround(*bonds.hydrogenAngle, 1, {-20, -10, -5, 0, 5, 10}, 180)});
  }
  if (bonds.junctionCutoff)
    variations.push_back(variationOfCutoff(JunctionCutoff, "junction-cutoff", *bonds.junctionCutoff));
  return variations;
}

BondChoice variedBonds(const Structure& structure, Sweep::Kind kind, double value) {
  using enum Sweep::Kind;
  BondChoice bonds = structure.bonds();
  if (kind == Cutoff) {
    const double factor = value / *structure.cutoff();
    if (bonds.cutoff) *bonds.cutoff *= factor;
    for (PairValue& pair : bonds.pairCutoffs) pair.value *= factor;
  }
  if (kind == Gap) bonds.gap = value;
  if (kind == Tolerance) bonds.tolerance = value;
  if (kind == HydrogenDistance) bonds.hydrogenDistance = value;
  if (kind == HydrogenAngle) bonds.hydrogenAngle = value;
  if (kind == JunctionCutoff) bonds.junctionCutoff = value;
  return bonds;
}

}  // namespace meander
