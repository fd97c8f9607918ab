#pragma once

#include "core/analysis/sample.hpp"
#include "core/model/network_values.hpp"

namespace meander {

/// The rule that `bonds` names or, failing that, the one that suits the frame.
BondRule effectiveRule(const BondSettings& bonds, const Frame& frame);

/// Complete bond settings put into the terms of a back end, for a sample with nodes. It must not outlive the sample.
class BondInput {
 public:
  /// Throws InputError where the file lacks what the settings need. Adds what it assumes to `notices`.
  BondInput(const Sample& sample, const BondSettings& bonds, std::vector<Notice>& notices);
  BondInput(const BondInput&) = delete;
  BondInput& operator=(const BondInput&) = delete;

  const NetworkInput& input() const { return input_; }
  /// The greatest distance at which two of the nodes could be joined. Not for the file's own bonds.
  double reach() const;

 private:
  std::vector<double> pairCutoffs_;
  std::vector<double> pairFactors_;
  std::vector<std::array<std::int32_t, 2>> listedBonds_;
  std::vector<double> listedConductances_;
  NetworkInput input_;
};

}  // namespace meander
