#include "core/analysis/bond_input.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/kernels/bond_model.hpp"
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

void requireWhatBondsNeed(const Frame& frame, const BondSettings& bonds) {
  const auto refuse = [&](std::string_view cause) { throw InputError(fmt::format("{}: {}", frame.file, cause)); };
  if (bonds.rule == BondRule::File && frame.bonds.empty())
    refuse("the bond rule 'file' needs bonds, and the file lists none");
  if (!frame.radii.empty()) return;
  if (bonds.rule == BondRule::Contacts) refuse("the bond rule 'contacts' needs radii, and the file gives none");
  if (bonds.weight == Weight::Contact) refuse("the weight 'contact' needs radii, and the file gives none");
  if (bonds.gap > 0) refuse("a gap between spheres needs radii, and the file gives none");
}

}  // namespace

BondRule effectiveRule(const BondSettings& bonds, const Frame& frame) {
  return bonds.rule.value_or(frame.radii.empty() || bonds.hasCutoff() ? BondRule::Cutoff : BondRule::Contacts);
}

double BondInput::reach() const { return kernels::searchRadius(input_); }

BondInput::BondInput(const Sample& sample, const BondSettings& bonds, std::vector<Notice>& notices) {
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
  if (bonds.rule == BondRule::Contacts || bonds.weight == Weight::Contact) input_.radii = sample.radii();
  if (!pairCutoffs_.empty() || !pairFactors_.empty()) input_.types = sample.types();

  if (sample.mayBeFlat() && input_.cell.periodic.z &&
      (bonds.rule == BondRule::File || input_.cell.thickness(2) <= reach())) {
    input_.cell.periodic.z = false;
    notices.push_back(Notice::info(Notice::Topic::Cell,
                                   fmt::format("All atoms lie at one z, so this is taken as a 2D system, not periodic "
                                               "along z. Its conductivity refers to the cell's thickness, {:.6g}.",
                                               input_.cell.thickness(2))));
  }
}

}  // namespace meander
