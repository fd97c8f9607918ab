#include "core/analysis/bonds/bond_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "core/kernels/network/bond_model.hpp"
#include "core/model/errors.hpp"

namespace meander {
namespace {

constexpr std::size_t kMaxPairTypes = 4096;

/// Empty if `values` is.
std::vector<double> pairTable(const Frame& frame, const std::vector<PairValue>& values, double otherwise,
                              std::vector<Notice>& notices) {
  if (values.empty()) return {};
  const std::size_t count = frame.typeTable.size();
  if (count > kMaxPairTypes) {
    throw LimitError(
        fmt::format("{}: values per type pair take at most {} types, not {}", frame.file, kMaxPairTypes, count));
  }
  std::vector<double> table(count * count, otherwise);
  for (const PairValue& pair : values) {
    bool used = false;
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b < count && frame.typeTable[a].isCalled(pair.first); ++b) {
        if (!frame.typeTable[b].isCalled(pair.second)) continue;
        table[a * count + b] = table[b * count + a] = pair.value;
        used = true;
      }
    }
    if (!used) {
      notices.push_back(Notice::warning(Notice::Topic::Bonds,
                                        fmt::format("No two types match the pair {}-{}.", pair.first, pair.second)));
    }
  }
  return table;
}

/// The cutoff of a pair that cannot be joined must not set the slab, nor widen the search.
void dropUnusedCutoffs(const Sample& sample, const std::vector<double>& factors, std::vector<double>& cutoffs) {
  if (cutoffs.empty()) return;
  std::vector<bool> present(sample.frame().typeTable.size());
  for (const std::int32_t type : sample.types()) present[type] = true;
  for (std::size_t k = 0; k < cutoffs.size(); ++k) {
    if (!present[k / present.size()] || !present[k % present.size()] || (!factors.empty() && factors[k] == 0))
      cutoffs[k] = 0;
  }
}

/// Atoms that bond alike. There are far fewer kinds than a force field has types.
struct BondingKind {
  std::string_view element;
  bool isLoose;       ///< The file's bonds do not cover it, or are not used.
  std::int32_t type;  ///< 0 unless pair factors tell the types apart.

  bool operator==(const BondingKind&) const = default;
};

double cutoffOfKinds(const BondChoice& bonds, const BondingKind& first, const BondingKind& second) {
  if (!bonds.covalent) return first.isLoose && second.isLoose ? *bonds.unbondedCutoff : 0;
  const auto a = findElement(first.element);
  const auto b = findElement(second.element);
  return a && b && (first.isLoose || second.isLoose) ? bonds.covalent->longestBond(*a, *b, *bonds.tolerance) : 0;
}

void requireWhatBondsNeed(const Frame& frame, const BondChoice& bonds) {
  const auto refuse = [&](std::string_view cause) { throw InputError(fmt::format("{}: {}", frame.file, cause)); };
  if (bonds.rule == BondRule::File && frame.bonds.empty())
    refuse("the bond rule 'file' needs bonds, and the file lists none");
  if (!frame.radii.empty() || !bonds.givenRadii.empty()) return;
  if (bonds.rule == BondRule::Contacts)
    refuse("the bond rule 'contacts' needs radii, and the file gives none; give --radius");
  if (bonds.weight == Weight::Contact)
    refuse("the weight 'contact' needs radii, and the file gives none; give --radius");
  if (bonds.gap > 0) refuse("a gap between spheres needs radii, and the file gives none; give --radius");
}

}  // namespace

double BondInput::reach() const { return kernels::searchRadius(input_); }

BondInput::BondInput(Backend& backend, const Sample& sample, const BondChoice& bonds, std::vector<Notice>& notices,
                     const std::stop_token& stop) {
  const Frame& frame = sample.frame();
  requireWhatBondsNeed(frame, bonds);
  pairCutoffs_ = pairTable(frame, bonds.pairCutoffs, bonds.cutoff.value_or(0), notices);
  pairFactors_ = pairTable(frame, bonds.pairFactors, 1, notices);
  if (std::ranges::count(pairCutoffs_, 0.0) > 0) {
    notices.push_back(Notice::info(Notice::Topic::Bonds, "Type pairs that were given no cutoff are not joined."));
  }
  dropUnusedCutoffs(sample, pairFactors_, pairCutoffs_);
  if (bonds.rule == BondRule::File) {
    listedBonds_ = sample.bonds();
    listedConductances_ = sample.bondConductances();
  }
  input_ = {.cell = sample.cell(),
            .positions = sample.positions(),
            .rule = *bonds.rule,
            .weight = bonds.weight,
            .cutoff = bonds.cutoff.value_or(0),
            .gap = bonds.gap,
            .typeCount = static_cast<std::int32_t>(frame.typeTable.size()),
            .pairCutoffs = pairCutoffs_,
            .pairFactors = pairFactors_,
            .bonds = listedBonds_,
            .bondConductances = listedConductances_};
  if (bonds.hasSpheres() && frame.radii.empty()) sphereRadii_ = bonds.sphereRadii(sample);
  if (bonds.hasSpheres()) input_.radii = frame.radii.empty() ? sphereRadii_ : sample.radii();
  if (!pairCutoffs_.empty() || !pairFactors_.empty()) input_.types = sample.types();
  if (bonds.covalent || bonds.unbondedCutoff) tabulateKinds(sample, bonds);
  if (bonds.rule == BondRule::Hydrogen) addHydrogens(findHydrogenArms(backend, sample, stop), bonds, notices);
  if (bonds.hasJunctions()) addJunctions(sample, bonds);

  if (sample.mayBeFlat() && input_.cell.periodic.z &&
      (bonds.rule == BondRule::File || input_.cell.thickness(2) <= std::max(reach(), input_.junctions.cutoff))) {
    input_.cell.periodic.z = false;
    notices.push_back(Notice::info(Notice::Topic::Cell,
                                   fmt::format("All atoms lie at one z, so this is taken as a 2D system, not periodic "
                                               "along z. Its conductivity refers to the cell's thickness, {:.6g}.",
                                               input_.cell.thickness(2))));
  }
}

void BondInput::addHydrogens(HydrogenArms found, const BondChoice& bonds, std::vector<Notice>& notices) {
  hydrogens_ = std::move(found);
  input_.rule = BondRule::Cutoff;
  input_.cutoff = *bonds.hydrogenDistance;
  input_.hydrogens = {hydrogens_.firstArms, hydrogens_.arms, std::cos(*bonds.hydrogenAngle * std::numbers::pi / 180)};
  if (hydrogens_.arms.empty())
    notices.push_back(Notice::warning(Notice::Topic::Bonds, "No selected N, O or F carries a hydrogen."));
}

void BondInput::addJunctions(const Sample& sample, const BondChoice& bonds) {
  molecules_ = moleculesOfNodes(sample, bonds.moleculeSource);
  if (bonds.decayLength) gapRadii_ = bonds.givenRadii.ofNodes(sample);
  // Distance alone cannot tell a bond from a touch; a listed or covalent bond between molecules is a cross-link.
  const bool takesRuleEdges = bonds.rule == BondRule::Cutoff || bonds.rule == BondRule::Contacts;
  input_.junctions = {bonds.junction.value_or(1),
                      bonds.junctionCutoff.value_or(0),
                      bonds.decayLength.value_or(0),
                      takesRuleEdges,
                      molecules_,
                      gapRadii_};
}

void BondInput::tabulateKinds(const Sample& sample, const BondChoice& bonds) {
  const Frame& frame = sample.frame();
  const auto types = sample.types();
  const bool completesFile = bonds.rule == BondRule::File && !frame.bondsArePartial;
  const std::vector<bool> bonded = completesFile && bonds.covalent ? nodesWithBonds(sample) : std::vector<bool>();
  const std::vector<bool> unbondedTypes = bonds.covalent ? std::vector<bool>() : typesWithoutBonds(sample);

  std::vector<BondingKind> kinds;
  std::vector<std::array<std::int32_t, 2>> kindOfType(frame.typeTable.size(), {-1, -1});
  kinds_.resize(types.size());
  for (std::size_t node = 0; node < types.size(); ++node) {
    const std::int32_t type = types[node];
    const bool isLoose = bonds.covalent ? bonded.empty() || !bonded[node] : unbondedTypes[type];
    std::int32_t& known = kindOfType[type][isLoose ? 1 : 0];
    if (known < 0) {
      const BondingKind kind{frame.typeTable[type].element, isLoose, pairFactors_.empty() ? 0 : type};
      known = static_cast<std::int32_t>(std::ranges::find(kinds, kind) - kinds.begin());
      if (known == std::ssize(kinds)) kinds.push_back(kind);
    }
    kinds_[node] = known;
  }

  std::vector<double> factors;
  for (const BondingKind& first : kinds) {
    for (const BondingKind& second : kinds) {
      if (!pairFactors_.empty()) factors.push_back(pairFactors_[first.type * frame.typeTable.size() + second.type]);
      pairCutoffs_.push_back(cutoffOfKinds(bonds, first, second));
    }
  }
  pairFactors_ = std::move(factors);
  input_.rule = BondRule::Cutoff;
  input_.typeCount = static_cast<std::int32_t>(kinds.size());
  input_.types = kinds_;
  input_.pairCutoffs = pairCutoffs_;
  input_.pairFactors = pairFactors_;
}

}  // namespace meander
