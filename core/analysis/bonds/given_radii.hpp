#pragma once

#include "core/analysis/common/sample.hpp"

namespace meander {

/// The radii that the user gives the atoms.
struct GivenRadii {
  std::optional<double> all;
  std::vector<TypeValue> ofTypes;

  static GivenRadii of(const PoreSettings& settings) { return {settings.radius, settings.typeRadii}; }

  bool operator==(const GivenRadii&) const = default;
  bool empty() const { return !all && ofTypes.empty(); }
  std::optional<double> ofType(const AtomType& type) const;
  /// The given radius, else the file's, else 0. Empty if there are neither.
  std::vector<double> ofNodes(const Sample& sample) const;
  /// Of each name that no type has.
  void warnOfUnknownTypes(const Frame& frame, Notice::Topic topic, std::vector<Notice>& notices) const;
};

/// True if the given radii matter where the atoms conduct: for a junction's gap, or for spheres that lack radii.
bool bondsTakeGivenRadii(const BondSettings& bonds, const Frame& frame);

}  // namespace meander
