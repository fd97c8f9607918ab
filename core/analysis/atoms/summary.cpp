#include "core/analysis/atoms/summary.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/analysis/atoms/electrodes.hpp"
#include "core/analysis/common/wording.hpp"
#include "core/analysis/scans/scan_summary.hpp"
#include "core/model/version.hpp"

namespace meander {
namespace {

std::string describePairs(const std::vector<PairValue>& pairs, std::string_view unit) {
  std::vector<std::string> parts;
  parts.reserve(pairs.size());
  for (const PairValue& pair : pairs)
    parts.push_back(fmt::format("{:.6g}{} for {}–{}", pair.value, unit, pair.first, pair.second));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string describeCovalentBonds(const BondChoice& bonds, std::string_view unit) {
  std::string text = fmt::format("within the sum of their covalent radii (Cordero et al., 2008) plus {:.6g}{}",
                                 *bonds.tolerance, unit);
  if (!bonds.covalent->metals.empty())
    text += fmt::format(", those of the metal within {:.6g}{}", bonds.covalent->metalCutoff, unit);
  const auto isMetal = [](int number) { return elementWithNumber(number)->isMetal(); };
  if (std::ranges::any_of(bonds.covalent->cations, isMetal)) text += ", cations only to anions";
  return text;
}

std::string describeBonds(const BondChoice& bonds, bool automatic, std::string_view unit) {
  if (bonds.rule == BondRule::Covalent) return "joined " + describeCovalentBonds(bonds, unit);
  if (bonds.rule == BondRule::File) {
    std::string text = "joined by the bonds listed in the file";
    if (bonds.covalent) text += " and, where it lists none, " + describeCovalentBonds(bonds, unit);
    if (bonds.unbondedCutoff)
      text += fmt::format(" and, for types without any, within {:.6g}{}", *bonds.unbondedCutoff, unit);
    return text;
  }
  if (bonds.rule == BondRule::Hydrogen) {
    return fmt::format(
        "joined by hydrogen bonds, with donor and acceptor at most {:.6g}{} apart and a donor–hydrogen–acceptor angle "
        "of at least {:.6g}°",
        *bonds.hydrogenDistance, unit, *bonds.hydrogenAngle);
  }
  if (bonds.rule == BondRule::Contacts) {
    return bonds.gap > 0 ? fmt::format("joined where their spheres lay within {:.6g}{} of touching", bonds.gap, unit)
                         : "joined where their spheres touched";
  }
  if (bonds.pairCutoffs.empty()) {
    return fmt::format("joined within a cutoff of {:.6g}{}{}", bonds.cutoff.value_or(0), unit,
                       automatic ? " (found from the pair distribution g(r))" : "");
  }
  return fmt::format("joined within {}{}", describePairs(bonds.pairCutoffs, unit),
                     bonds.cutoff ? fmt::format(" and {:.6g}{} for other pairs", *bonds.cutoff, unit) : "");
}

std::string describeConductance(const BondSettings& bonds) {
  constexpr std::array<std::string_view, 3> kWeights{"unit conductance", "a conductance of one over its length",
                                                     "a conductance equal to the diameter of the contact circle"};
  return fmt::format("{}{}{}", kWeights[static_cast<std::size_t>(bonds.weight)],
                     bonds.pairFactors.empty() ? "" : ", times ", describePairs(bonds.pairFactors, ""));
}

std::string describeGivenRadii(const GivenRadii& radii, std::string_view unit) {
  if (radii.empty()) return {};
  std::vector<std::string> parts;
  parts.reserve(radii.ofTypes.size() + 1);
  for (const TypeValue& entry : radii.ofTypes)
    parts.push_back(fmt::format("{:.6g}{} for {}", entry.value, unit, entry.type));
  if (radii.all) parts.push_back(fmt::format("{:.6g}{}{}", *radii.all, unit, parts.empty() ? "" : " otherwise"));
  return fmt::format(" The atoms were given a radius of {}.", listInWords(parts, "and"));
}

std::string describeJunctions(const Structure& structure, std::string_view unit) {
  const BondChoice& bonds = structure.bonds();
  if (!bonds.hasJunctions()) return {};
  std::string text =
      fmt::format(" Atoms of different molecules (by {}){} were joined by {} junctions of conductance {:.6g}",
                  bonds.moleculeSource.words(),
                  bonds.junctionCutoff ? fmt::format(" within {:.6g}{}", *bonds.junctionCutoff, unit) : "",
                  structure.junctionCount(), bonds.junction.value_or(1));
  if (bonds.decayLength) {
    text += fmt::format(" × exp(−2 gap / ξ), with ξ = {:.6g}{} and the gap their distance less their radii",
                        *bonds.decayLength, unit);
  }
  return text + ".";
}

std::string describeWalls(const Structure& structure, const Settings& settings, const Row& row, std::string_view unit) {
  constexpr std::array<std::string_view, 3> kConductances{"a conductance of 2",
                                                          "a conductance of one over its distance",
                                                          "a conductance of twice its contact circle's diameter"};
  return fmt::format(
      "The cell's two faces along {}, a distance L = {:.6g}{} apart, were walls held at potentials 0 and 1. Each {} "
      "was "
      "joined to that wall with {}.",
      axisName(row.which.axis), structure.cell().thickness(row.which.axis), unit,
      structure.bonds().hasSpheres()
          ? "sphere that touched a wall"
          : fmt::format("atom within {:.6g}{} of a wall", reachOfWalls(structure, settings.electrodes), unit),
      kConductances[static_cast<std::size_t>(structure.bonds().weight)]);
}

std::string describeBoundary(const Settings& settings, const Row& row, std::string_view unit) {
  const char axis = axisName(row.which.axis);
  if (row.which.boundary == Boundary::Periodic)
    return fmt::format("A uniform mean potential gradient was applied along {} in the periodic cell.", axis);
  const auto& heights = settings.electrodes.heights;
  return fmt::format(
      "Bonds across the cell boundary along {} were cut, and the atoms {} were held at potentials 0 and 1{}.", axis,
      heights ? fmt::format("at heights up to {:.6g}{} and from {:.6g}{}", (*heights)[0], unit, (*heights)[1], unit)
              : fmt::format("within {:.6g}{} of the lowest and the highest atom", row.slab.value_or(0), unit),
      row.length ? fmt::format(", a distance L = {:.6g}{} apart", *row.length, unit) : "");
}

std::string describeOutcome(const Row& row) {
  if (!row.connected) return "No result could be computed with these settings.";
  if (!row.tauFactor) return "No cluster connected the sample in this direction.";
  std::string text = fmt::format(
      "Kirchhoff's equations were solved by multigrid-preconditioned conjugate gradients{}. The tortuosity factor, "
      "defined as the current that the same bonds would carry in a uniform field divided by the true current, is "
      "{:.4g}",
      row.converged == true ? " to a relative residual of 10⁻⁶" : ", which did not converge", *row.tauFactor);
  if (row.tauBulk) text += fmt::format("; referred to a dense sample it is {:.4g}", *row.tauBulk);
  if (row.tauGeodesic) text += fmt::format("; the mean shortest path along the bonds is {:.4g} L", *row.tauGeodesic);
  if (const auto share = row.measure("junction_share"))
    text += fmt::format("; {:.3g}% of the dissipation lies in the junctions", 100 * *share);
  return text + ".";
}

}  // namespace

std::string percolationSentence(std::span<const Row> rows) {
  // Across a 2D image there is nothing to pass through, so that axis is named only where no other was solved.
  const auto crossesImage = [](const Row& row) { return row.voxelCounts && (*row.voxelCounts)[row.which.axis] == 1; };
  const bool onlyAcross = std::ranges::all_of(rows, crossesImage);
  std::string open;
  std::string closed;
  std::string spansOnly;
  std::string wrapsOnly;
  for (int axis = 0; axis < 3; ++axis) {
    std::optional<bool> spans;
    std::optional<bool> wraps;
    for (const Row& row : rows) {
      if (row.which.axis != axis || (crossesImage(row) && !onlyAcross)) continue;
      if (row.wraps) wraps = row.wraps;
      if (row.which.boundary == Boundary::Electrodes) spans = row.connected;
    }
    if (!spans && !wraps) continue;
    const bool differ = spans && wraps && spans != wraps;
    const bool passes = spans ? *spans : *wraps;
    (differ ? (passes ? spansOnly : wrapsOnly) : (passes ? open : closed)) += axisName(axis);
  }
  std::vector<std::string> sentences;
  if (!open.empty()) {
    sentences.push_back(fmt::format("Percolates along {}{}{}.", listInWords(open, "and"),
                                    closed.empty() ? "" : ", not ", listInWords(closed, "or")));
  } else if (!closed.empty()) {
    sentences.push_back(fmt::format("Does not percolate along {}.", listInWords(closed, "or")));
  }
  if (!spansOnly.empty())
    sentences.push_back(fmt::format("Spans the electrodes along {} but does not wrap.", listInWords(spansOnly, "and")));
  if (!wrapsOnly.empty())
    sentences.push_back(fmt::format("Wraps along {} but does not span the electrodes.", listInWords(wrapsOnly, "and")));
  return sentences.empty() ? "No result can be computed." : fmt::format("{}", fmt::join(sentences, " "));
}

std::string methodsParagraph(const Structure& structure, const Settings& settings, const Row& row) {
  const std::string& lengthUnit = structure.sample().frame().lengthUnit;
  const std::string unit = lengthUnit.empty() ? "" : " " + lengthUnit;
  const std::string atoms = fmt::format("The {} {}atoms{}", structure.summary().atoms,
                                        structure.bonds().rule == BondRule::Hydrogen ? "N, O and F " : "",
                                        describeSelection(settings.sample));
  const std::string boundary = row.electrodeKind == ElectrodeKind::Walls ? describeWalls(structure, settings, row, unit)
                                                                         : describeBoundary(settings, row, unit);
  return fmt::format(
      "Tortuosity was computed with Meander {}.{} {} were {}, in a cell {}, giving a network of {} bonds, each with "
      "{}.{}{} {} {}",
      version(), describePreparation(structure.sample().frame(), settings), atoms,
      describeBonds(structure.bonds(), !settings.bonds.cutoff, unit), describePeriodicity(structure.cell()),
      structure.summary().edges - structure.junctionCount(), describeConductance(structure.bonds()),
      describeJunctions(structure, unit), describeGivenRadii(structure.bonds().givenRadii, unit), boundary,
      describeOutcome(row));
}

}  // namespace meander
