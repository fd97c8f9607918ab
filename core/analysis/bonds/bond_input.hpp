#pragma once

#include "core/analysis/bonds/bond_choice.hpp"
#include "core/analysis/bonds/hydrogen_bonds.hpp"
#include "core/model/network_values.hpp"

namespace meander {

/// Complete bond settings put into the terms of a back end, for a sample with nodes. It must not outlive the sample.
class BondInput {
 public:
  /// Throws InputError where the file lacks what the settings need. Adds what it assumes to `notices`.
  BondInput(Backend& backend, const Sample& sample, const BondChoice& bonds, std::vector<Notice>& notices,
            const std::stop_token& stop);
  BondInput(const BondInput&) = delete;
  BondInput& operator=(const BondInput&) = delete;

  const NetworkInput& input() const { return input_; }
  /// The greatest distance at which two of the nodes could be joined. The file's own bonds aside.
  double reach() const;

 private:
  /// Makes the tables over kinds of atom instead of types, with the cutoffs that the choice gives each pair of kinds.
  void tabulateKinds(const Sample& sample, const BondChoice& bonds);
  void addHydrogens(HydrogenArms found, const BondChoice& bonds, std::vector<Notice>& notices);
  void addJunctions(const Sample& sample, const BondChoice& bonds);

  std::vector<std::int32_t> kinds_;  ///< Per node.
  std::vector<double> pairCutoffs_;
  std::vector<double> pairFactors_;
  std::vector<std::array<std::int32_t, 2>> listedBonds_;
  std::vector<double> listedConductances_;
  std::vector<double> sphereRadii_;  ///< Where the file has none.
  HydrogenArms hydrogens_;
  std::vector<std::int32_t> molecules_;
  std::vector<double> gapRadii_;
  NetworkInput input_;
};

}  // namespace meander
