#include "core/analysis/bonds/covalent_bonds.hpp"

#include "core/analysis/common/pair_distribution.hpp"
#include "core/analysis/common/wording.hpp"

namespace meander {
namespace {

template <class Test>
double atomsThat(const ElementSurvey& survey, Test test) {
  double atoms = 0;
  for (const auto& [number, each] : survey)
    atoms += std::invoke(test, each.element) ? static_cast<double>(each.atoms) : 0;
  return atoms;
}

/// Over the atoms whose element passes the test.
template <class Test>
double totalOf(const ElementSurvey& survey, double Surroundings::* mean, Test test) {
  double total = 0;
  for (const auto& [number, each] : survey)
    total += test(each.element) ? each.*mean * static_cast<double>(each.atoms) : 0;
  return total;
}

bool isAnyElement(const Element&) { return true; }
bool isBondingNonmetal(const Element& element) { return !element.isMetal() && !element.isNobleGas(); }

/// In liquid silicon or tellurium, the first peak of g(r) reaches well past the radii. One cutoff serves them better,
/// as long as the atoms are alike in size.
bool isCutInsideFirstPeak(const ElementSurvey& survey) {
  double smallest = kInfinity;
  double largest = 0;
  for (const auto& [number, each] : survey) {
    smallest = std::min(smallest, each.element.covalentRadius);
    largest = std::max(largest, each.element.covalentRadius);
  }
  return largest < 1.35 * smallest && totalOf(survey, &Surroundings::pairsAtLimit, isAnyElement) >
                                          0.1 * totalOf(survey, &Surroundings::bonds, isAnyElement);
}

std::string symbolsOf(const std::set<int>& numbers) {
  std::vector<std::string_view> symbols;
  symbols.reserve(numbers.size());
  for (const int number : numbers) symbols.push_back(elementWithNumber(number)->symbol);
  return listInWords(symbols, "and");
}

}  // namespace

double CovalentBonds::longestBond(const Element& first, const Element& second, double tolerance) const {
  if (first.isNobleGas() || second.isNobleGas()) return 0;
  if (first.number == kHydrogen && second.number == kHydrogen)
    return joinsHydrogens ? kLongestHydrogenBond * angstrom : 0;
  if (metals.contains(first.number) && metals.contains(second.number))
    return std::max(0.0, metalCutoff + tolerance - kDefaultTolerance * angstrom);
  const bool areCations = cations.contains(first.number) && cations.contains(second.number);
  if (areCations && (first.isMetal() || second.isMetal())) return 0;
  return (first.covalentRadius + second.covalentRadius) * angstrom + tolerance;
}

std::string objectionOfElements(const Sample& sample, const ElementSurvey& counted) {
  if (!angstromIn(sample.frame())) return "The file is in reduced units";
  // Four-site water and its like have a site without an element for every three atoms, five-site water two.
  if (atomsThat(counted, isAnyElement) < 0.55 * static_cast<double>(sample.nodeCount()))
    return counted.empty() ? "The elements are unknown" : "The elements of many atoms are unknown";
  if (atomsThat(counted, isBondingNonmetal) > 0) return {};
  return atomsThat(counted, &Element::isMetal) > 0 ? "The atoms are a metal" : "The atoms are a noble gas";
}

std::string objectionOfSurroundings(const ElementSurvey& survey) {
  const double metals = atomsThat(survey, &Element::isMetal);
  const double nonmetals = atomsThat(survey, isBondingNonmetal);
  const double atoms = metals + nonmetals;
  const auto canBond = [](const Element& element) { return !element.isNobleGas(); };
  if (totalOf(survey, &Surroundings::implausible, canBond) > 0.6 * atoms)
    return "The atoms lie too close together for their elements";
  const bool hasMolecules = totalOf(survey, &Surroundings::bondedToNonmetal, isBondingNonmetal) > 0.5 * nonmetals;
  if (!hasMolecules && metals > 0) {
    if (metals > 0.45 * atoms && atomsThat(survey, &Element::formsAnions) < 0.05 * atoms)
      return "The atoms are an alloy";
    if (atomsThat(survey, &Element::isHalogen) == nonmetals) return "The atoms are a salt";
  }
  // A metal's own atoms get a cutoff of their own, so only the non-metals need to be bonded.
  if (totalOf(survey, &Surroundings::bonded, isBondingNonmetal) < 0.5 * nonmetals)
    return "Few of the atoms share a covalent bond";
  return metals == 0 && isCutInsideFirstPeak(survey) ? "Covalent radii would cut through the first shell of neighbours"
                                                     : "";
}

CovalentBonds fitCovalentBonds(Backend& backend, const Sample& sample, const ElementSurvey& survey,
                               std::vector<Notice>& notices) {
  CovalentBonds bonds{.angstrom = angstromIn(sample.frame()).value_or(1)};
  bool joinsCations = false;
  for (const auto& [number, each] : survey) {
    const Element& element = each.element;
    if (number == kHydrogen) bonds.joinsHydrogens = each.inHydrogenMolecule >= each.overlapsHydrogen;
    if (each.inMetal >= 0.2) {
      bonds.metals.insert(number);
    } else if (each.inIonicSolid > 0.7 && !element.formsAnions() && number != kHydrogen && number != kCarbon) {
      bonds.cations.insert(number);
      joinsCations = joinsCations || element.isMetal();
    }
  }
  constexpr auto kTopic = Notice::Topic::Bonds;
  if (joinsCations) {
    notices.push_back(Notice::info(
        kTopic, fmt::format("The cations ({}) are joined through their anions only.", symbolsOf(bonds.cations))));
  }
  if (bonds.metals.empty()) return bonds;

  std::vector<bool> isMetallic;
  for (const AtomType& type : sample.frame().typeTable)
    isMetallic.push_back(bonds.metals.contains(findElement(type.element).value_or(Element{}).number));
  if (const auto minimum = measurePairDistribution(backend, sample.withTypes(isMetallic)).firstMinimum) {
    bonds.metalCutoff = *minimum;
    notices.push_back(
        Notice::info(kTopic, fmt::format("The metal ({}) is joined within {}, the first minimum of its own g(r).",
                                         symbolsOf(bonds.metals), *minimum)));
  } else {
    bonds.metals.clear();
  }
  return bonds;
}

}  // namespace meander
