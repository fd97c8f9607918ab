#include "core/model/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/catalogue/setting.hpp"
#include "core/model/errors.hpp"
#include "core/model/scan_values.hpp"
#include "core/model/typed_values.hpp"
#include "core/model/units.hpp"

namespace meander {
namespace {

void validate(const BondSettings& bonds) {
  for (const PairValue& pair : bonds.pairCutoffs) {
    requirePositive(fmt::format("the cutoff for {}-{}", pair.first, pair.second), pair.value);
  }
  for (const PairValue& pair : bonds.pairFactors) {
    if (pair.value != 0 && !(pair.value >= 1e-100 && pair.value <= 1e100)) {
      throw UsageError(fmt::format("the conductance factor for {}-{} must be 0, or from 1e-100 to 1e100, not {}",
                                   pair.first, pair.second, pair.value));
    }
  }
  if (bonds.hasCutoff() && bonds.rule && bonds.rule != BondRule::Cutoff) {
    throw UsageError(fmt::format("a cutoff has no effect under the bond rule '{}'", nameOf(*bonds.rule)));
  }
  if (bonds.gap > 0 && (bonds.hasCutoff() || (bonds.rule && bonds.rule != BondRule::Contacts))) {
    throw UsageError("a gap has an effect only under the bond rule 'contacts'");
  }
  if (bonds.tolerance && bonds.givenRule() != BondRule::Covalent) {
    throw UsageError("a bond tolerance has an effect only under the bond rule 'covalent'");
  }
  if ((bonds.hydrogenDistance || bonds.hydrogenAngle) && bonds.givenRule() != BondRule::Hydrogen) {
    throw UsageError("a hydrogen bond's distance and angle have an effect only under the bond rule 'hydrogen'");
  }
}

void validate(const PoreSettings& pores) {
  for (int axis = 0; axis < 3 && pores.spacing; ++axis) requirePositive("the spacing", (*pores.spacing)[axis]);
  for (const TypeValue& radius : pores.typeRadii) {
    requireNotNegative(fmt::format("the radius of {}", radius.type), radius.value);
  }
}

}  // namespace

std::optional<BondRule> BondSettings::givenRule() const {
  if (rule) return rule;
  if (hasCutoff()) return BondRule::Cutoff;
  if (gap > 0) return BondRule::Contacts;
  if (tolerance) return BondRule::Covalent;
  if (hydrogenDistance || hydrogenAngle) return BondRule::Hydrogen;
  return std::nullopt;
}

void validate(const Settings& settings) {
  for (const Setting& setting : settingCatalogue()) {
    if (setting.validate) setting.validate(settings);
  }
  if (!settings.read.lengthUnit.empty()) lengthUnitNamed(settings.read.lengthUnit);
  if (const auto& shape = settings.read.shape;
      !shape.empty() && (shape.size() < 2 || shape.size() > 3 || std::ranges::min(shape) < 1)) {
    throw UsageError("the shape must be two or three positive numbers of voxels");
  }
  validate(settings.pores);
  validate(settings.bonds);
  validate(settings.scan);
  if (settings.electrodes.heights) {
    const auto [low, high] = *settings.electrodes.heights;
    if (!(std::isfinite(low) && std::isfinite(high) && low < high)) {
      throw UsageError(fmt::format("the bottom electrode's height ({}) must be below the top's ({})", low, high));
    }
  }
  if (settings.axis && (*settings.axis < 0 || *settings.axis > 2)) throw UsageError("the axis must be x, y or z");
  if (settings.sample.cell) {
    try {
      cellVectors(*settings.sample.cell);
    } catch (const InputError& error) {
      throw UsageError(error.what());
    }
  }
}

}  // namespace meander
