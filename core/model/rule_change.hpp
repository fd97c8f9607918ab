#pragma once

#include "core/model/settings.hpp"

namespace meander {

/// Drops the values that belong to one rule, and keeps those that hold under any.
inline void changeBondRule(BondSettings& bonds, std::optional<BondRule> rule) {
  bonds.rule = rule;
  bonds.cutoff = bonds.tolerance = bonds.hydrogenDistance = bonds.hydrogenAngle = std::nullopt;
  bonds.pairCutoffs.clear();
  bonds.gap = 0;
}

}  // namespace meander
