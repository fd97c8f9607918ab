#pragma once

#include <map>

#include "core/analysis/atoms/atom_solution.hpp"

namespace meander {

/// The first frame of `Settings::bulkFile`, analysed by the sample's bond rule, types and slab. Each case is solved
/// once, when first needed.
class DenseReference {
 public:
  /// `bonds` is the sample's complete rule. Throws InputError if the file cannot serve.
  DenseReference(Backend& backend, const Settings& settings, const BondSettings& bonds, const Progress& progress);

  /// True if it was made from what these would make it from.
  bool matches(const Settings& settings, const BondSettings& bonds) const;

  /// Adds relative_conductivity, solid_fraction and tau_bulk to the solution's row.
  void refer(const AtomSolution& solution, Row& row, const Progress& progress);

 private:
  struct Values {
    double conductivity = 0;
    double numberDensity = 0;
    std::vector<Notice> notices;
  };
  const Values& valuesFor(Case which, const Progress& progress);

  Settings settings_;
  std::shared_ptr<const Structure> structure_;
  std::map<std::pair<int, Boundary>, Values> solved_;
};

}  // namespace meander
