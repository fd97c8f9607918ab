#include "core/io/parsing/element_evidence.hpp"

#include <limits>
#include <map>
#include <set>

#include "core/io/parsing/text.hpp"
#include "core/model/elements.hpp"

namespace meander::io {
namespace {

using Reading = std::optional<Element>;

bool isOneOf(std::string_view word, std::string_view list) {
  return !word.empty() && std::ranges::count(splitWords(list), word) > 0;
}

/// The first run of letters: "1HB2" gives "HB", and "Fe_pv" gives "Fe".
std::string_view stemOf(std::string_view name) {
  const auto first = std::ranges::find_if_not(name, isDigit);
  return {first, std::find_if_not(first, name.end(), isLetter)};
}

/// Names that spell a transactinide ("SG", "NH", "Og") mean something else.
Reading stableElement(std::string_view letters) {
  constexpr int kAmericium = 95;
  const Reading element = findElement(letters);
  return element && element->number <= kAmericium ? element : std::nullopt;
}

/// Force fields name an organic atom by its element and further letters, as in CA, OW, HB and FAB.
Reading organicReading(std::string_view stem) {
  const bool isWord = stem.size() > 2 && std::ranges::any_of(stem, [](char c) { return c >= 'a'; });
  if (stem.empty() || isWord || stem.size() > 4 || !isOneOf(lowercase(stem.substr(0, 1)), "h c n o p s f"))
    return std::nullopt;
  return findElement(stem.substr(0, 1));
}

/// The names that CHARMM and others give to ions and to water as one site.
Reading elementOfAlias(const std::string& stem) {
  static const std::map<std::string_view, std::string_view> kAliases{
      {"lit", "Li"}, {"sod", "Na"}, {"pot", "K"},  {"rub", "Rb"}, {"ces", "Cs"}, {"cal", "Ca"},
      {"bar", "Ba"}, {"cad", "Cd"}, {"cla", "Cl"}, {"iod", "I"},  {"wat", "O"},  {"water", "O"}};
  const auto alias = kAliases.find(stem);
  return alias != kAliases.end() ? findElement(alias->second) : std::nullopt;
}

/// Amino acids and nucleotides hold only H, C, N, O, P and S, named by their first letter.
bool isStandardResidue(const std::string& residue) {
  return isOneOf(residue,
                 "ala arg asn asp cys gln glu gly his ile leu lys met phe pro ser thr trp tyr val ace nme hid hie hip "
                 "hsd hse hsp cyx cym ash glh lyn da dc dg dt du ade cyt gua thy ura");
}

/// Martini's beads have names such as C1A and NC3, so one sure sign of it makes all names beads.
bool isMartiniBead(const AtomKind& kind) {
  const bool isWater = isOneOf(kind.name, "W WF SW TW WN") && (kind.residue == kind.name || kind.residue == "PW");
  return isWater || (!kind.residue.empty() && isOneOf(kind.name, "BB BB1 GL1 GL2 NC3 ROH"));
}

class NameReader {
 public:
  NameReader(std::span<const AtomKind> kinds, const AtomPlaces& places) : places_(places) {
    for (const AtomKind& kind : kinds) {
      Residue& residue = residues_[kind.residue];
      const std::string_view stem = stemOf(kind.name);
      residue.stems.insert(stem);
      const Reading light = organicReading(stem);
      const bool hasNoOtherReading = stem.size() == 1 || !(stableElement(stem) || elementOfAlias(lowercase(stem)));
      if (light && hasNoOtherReading && (light->number == kCarbon || light->number == kHydrogen))
        residue.organicAtom = kind.example;
    }
  }

  Reading read(const AtomKind& kind) const {
    const std::string_view stem = stemOf(kind.name);
    const Residue& residue = residues_.at(kind.residue);
    const Reading light = organicReading(stem);
    if (isStandardResidue(lowercase(kind.residue))) return light;

    Reading whole = stableElement(stem);
    if (whole && whole->symbol == stem) return isDrudeOrDummy(kind, stem) ? std::nullopt : whole;
    if (!whole) whole = elementOfAlias(lowercase(stem));
    // Chlorine and bromine in ligands: CLA, CLB, BRA.
    if (!whole && stem.size() == 3 && isOneOf(stem.substr(0, 2), "CL BR")) whole = findElement(stem.substr(0, 2));
    const bool standsAlone = residue.stems.size() == 1;
    // A lone site of three letters, such as SOL or POL, is a molecule or a bead.
    if (!whole) return stem.size() > 2 && (standsAlone || !residue.organicAtom) ? std::nullopt : light;
    if (!light || light->number == whole->number || (standsAlone && !kind.residue.empty())) return whole;
    return isLightAtom(kind, residue, *light, *whole) ? light : whole;
  }

 private:
  struct Residue {
    std::set<std::string_view> stems;
    std::optional<std::size_t> organicAtom;  ///< One that is surely carbon or hydrogen.
  };

  /// In a molecule's residue, D1 is a Drude particle or a dummy, not deuterium.
  static bool isDrudeOrDummy(const AtomKind& kind, std::string_view stem) {
    return stem == "D" && !kind.residue.empty() && !isOneOf(kind.residue, "DOD D2O");
  }

  /// Is "CO" a carbon, or cobalt? A metal atom has no neighbour as near as a light atom's bonded partner.
  bool isLightAtom(const AtomKind& kind, const Residue& residue, const Element& light, const Element& whole) const {
    if (isOneOf(whole.symbol, "Si Cl Se") && stemOf(kind.name).size() == 2) return false;
    if (light.symbol == "O") return residue.stems.size() > 1;
    const double longestBond = light.covalentRadius + 0.95;
    if (places_.nearestDistance(kind.example) <= longestBond) return true;
    // Positions tell nothing if not even the sure carbon is bonded. In a molecule, the light atom is then the usual
    // one.
    constexpr double kLongestBondOfCarbon = 1.9;
    return residue.organicAtom && places_.nearestDistance(*residue.organicAtom) > kLongestBondOfCarbon &&
           !isOneOf(whole.symbol, "Fe Cu Ni Pt");
  }

  const AtomPlaces& places_;
  std::map<std::string, Residue> residues_;
};

/// A mass outweighs a name. A name still serves where a force field has moved some mass between bonded atoms: to
/// hydrogens for a longer time step, or to a Drude particle.
Reading elementWithMassAndName(const AtomKind& kind) {
  const std::string_view stem = stemOf(kind.name);
  const Reading weighed = elementWithMass(kind.mass);
  for (const Reading& named : {stableElement(stem), organicReading(stem)}) {
    if (!named) continue;
    const double excess = kind.mass - named->mass;
    const bool isSymbol = named->symbol == kind.name;
    if (isSymbol && std::abs(excess) < 0.05 * named->mass) return named;
    const bool fits = named->number == kHydrogen ? excess > -0.01 && excess < 3.1 : std::abs(excess) < 6.1;
    if (fits && named->mass < 33 && (!weighed || weighed->isNobleGas())) return named;
  }
  return weighed;
}

/// The Pauling File writes a shared site as "0.56(4)Mg + 0.44Ta".
std::string_view mainPartOfMixture(std::string_view mixture) {
  std::pair<double, std::string_view> greatest;
  for (const std::string_view part : splitWords(mixture)) {
    const std::size_t symbol = std::ranges::find_if(part, isLetter) - part.begin();
    const double share = toReal(part.substr(0, std::min(symbol, part.find('(')))).value_or(0);
    if (share > greatest.first) greatest = {share, part.substr(symbol)};
  }
  return greatest.second;
}

}  // namespace

double AtomPlaces::nearestDistance(std::size_t atom) const {
  double least = std::numeric_limits<double>::infinity();
  if (!angstrom || atom >= positions.size()) return least;
  const Triple<Vec3> reciprocals = cell ? cell->reciprocals() : Triple<Vec3>{};
  for (std::size_t other = 0; other < positions.size(); ++other) {
    Vec3 apart = positions[other] - positions[atom];
    for (int k = 0; k < 3 && cell; ++k) {
      if (cell->periodic[k]) apart = apart - cell->vectors[k] * std::rint(dot(apart, reciprocals[k]));
    }
    // Atoms that share a site are no neighbours.
    const double squared = dot(apart, apart) / (*angstrom * *angstrom);
    if (squared > 0.25) least = std::min(least, squared);
  }
  return std::sqrt(least);
}

std::vector<std::string> identifyElements(std::span<const AtomKind> kinds, const AtomPlaces& places) {
  std::vector<std::string> symbols(kinds.size());
  if (std::ranges::any_of(kinds, isMartiniBead)) return symbols;
  // Whole masses with a 1 among them are in reduced units. Beside the masses of real elements, 1 is hydrogen.
  const bool hasRealMass = std::ranges::any_of(
      kinds, [](const AtomKind& kind) { return kind.mass != std::round(kind.mass) && elementWithMass(kind.mass); });
  const bool isReduced = !places.angstrom || (std::ranges::count(kinds, 1.0, &AtomKind::mass) > 0 && !hasRealMass);
  const NameReader names(kinds, places);
  // Reading a name may take a pass over all atoms. Where names just number the atoms, one reading serves each stem.
  const bool areNumbered = kinds.size() > 2000;
  std::map<std::pair<std::string_view, std::string_view>, Reading> readings;
  for (std::size_t k = 0; k < kinds.size(); ++k) {
    const AtomKind& kind = kinds[k];
    Reading element;
    if (!(kind.mass > 0)) {
      const auto [known, isNew] = readings.try_emplace({areNumbered ? stemOf(kind.name) : kind.name, kind.residue});
      if (isNew) known->second = names.read(kind);
      element = known->second;
    } else if (!isReduced) {
      element = kind.mass == 1 ? elementWithNumber(kHydrogen) : elementWithMassAndName(kind);
    } else if (const Reading named = findElement(kind.name); named && std::abs(kind.mass / named->mass - 1) < 0.05) {
      element = named;
    }
    if (element) symbols[k] = element->symbol;
  }
  return symbols;
}

std::string elementOfSymbolField(std::string_view field) {
  if (field.find(" + ") != std::string_view::npos) field = mainPartOfMixture(field);
  const std::string_view stem = stemOf(field);
  const bool hasOnlyCharge =
      field.starts_with(stem) && field.find_first_not_of("0123456789+-.", stem.size()) == field.npos;
  const Reading element = hasOnlyCharge ? findElement(stem) : std::nullopt;
  if (stem == "NH" || stem == "OH") return std::string(stem.substr(0, 1));  // A group on one site, not nihonium.
  return element ? std::string(element->symbol) : "";
}

}  // namespace meander::io
