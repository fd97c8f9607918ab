#pragma once

#include <functional>

#include "core/analysis/bonds/automatic_cutoff.hpp"
#include "core/analysis/bonds/covalent_bonds.hpp"
#include "core/analysis/bonds/given_radii.hpp"
#include "core/analysis/bonds/molecules.hpp"

namespace meander {

/// Bond settings with nothing left to choose: the rule is set, and so are its values and a junction's.
struct BondChoice : BondSettings {
  /// Under the covalent rule. Under the file's, it joins the atoms that the file leaves without a bond.
  std::optional<CovalentBonds> covalent;
  /// Under the file's rule, where covalent radii do not apply: joins the types that the file leaves without bonds.
  std::optional<double> unbondedCutoff;
  MoleculeSource moleculeSource;
  GivenRadii givenRadii;  ///< Empty unless they matter.

  bool operator==(const BondChoice&) const = default;
  bool hasSpheres() const { return rule == BondRule::Contacts || weight == Weight::Contact; }
  /// Per node, for contacts: the file's, else the given ones.
  std::vector<double> sphereRadii(const Sample& sample) const;
};

/// Completes `settings` for the sample, and says why in `notices`. Calls `automaticCutoff` only if it needs that.
BondChoice chooseBonds(Backend& backend, const Sample& sample, const Settings& settings,
                       const std::function<AutomaticCutoff()>& automaticCutoff, std::vector<Notice>& notices);

/// Per node, whether one of the file's bonds joins it to another node.
std::vector<bool> nodesWithBonds(const Sample& sample);
/// Per type of the frame, whether it has nodes and none of them has such a bond.
std::vector<bool> typesWithoutBonds(const Sample& sample);

}  // namespace meander
