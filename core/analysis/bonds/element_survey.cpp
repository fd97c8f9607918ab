#include "core/analysis/bonds/element_survey.hpp"

#include "core/compute/cpu_executor.hpp"
#include "core/kernels/network/cell_list.hpp"

namespace meander {
namespace {

constexpr std::size_t kCentresPerElement = 96;
/// In Å, from a metal atom to the carbon of a carboxylate or a ring that it is bound to.
constexpr double kLigandReach = 3.6;
/// Times the two covalent radii. The first shell of every metal lies within it, and the third beyond it.
constexpr double kMetallicReach = 1.35;

/// What the survey needs of a type's element; a number of 0 where it has none.
struct Species {
  int number = 0;
  double radius = 0;
  bool isMetal = false;
  bool formsAnions = false;
  bool isInert = true;
};

/// The neighbours of one sampled atom.
struct NeighbourCounts {
  int bonds = 0, nonmetals = 0, anions = 0, metals = 0, carbons = 0, hydrogens = 0, tooShort = 0, atLimit = 0;

  /// Serves many threads at once.
  void add(const Species& own, const Species& other, double distance) {
    const auto countIf = [](bool holds, int& count) {
      if (holds) kernels::atomic::add(&count, 1);
    };
    if (own.isInert || other.isInert) return;
    if (own.number == kHydrogen && other.number == kHydrogen)
      return countIf(distance <= kLongestHydrogenBond, hydrogens);
    const double radii = own.radius + other.radius;
    const bool isBond = distance <= radii + kDefaultTolerance;
    countIf(isBond, bonds);
    countIf(isBond && !other.isMetal, nonmetals);
    countIf(isBond && other.formsAnions, anions);
    countIf(other.isMetal && distance <= kMetallicReach * radii, metals);
    countIf(other.number == kCarbon && distance <= kLigandReach, carbons);
    // A triple bond has 0.78 of the radii, and uranyl 0.67.
    countIf(distance < 0.66 * radii, tooShort);
    countIf(std::abs(distance - radii - kDefaultTolerance) <= 0.15, atLimit);
  }
};

/// Among non-metals. Boron's cages and the heavier elements' hypervalent compounds have more than four.
int mostBondsOf(int number) {
  constexpr int kFluorine = 9;
  if (number == kHydrogen) return 2;
  return number >= kCarbon && number <= kFluorine ? 4 : 8;
}

void addToMeans(const NeighbourCounts& found, const Species& own, double weight, Surroundings& means) {
  const auto add = [weight](double value, double& mean) { mean += weight * value; };
  add(found.bonds + found.hydrogens > 0, means.bonded);
  add(found.nonmetals + found.hydrogens > 0, means.bondedToNonmetal);
  add(found.tooShort > 0 || (!own.isMetal && found.nonmetals > mostBondsOf(own.number)), means.implausible);
  add(own.isMetal && found.metals >= 6 && found.anions == 0, means.inMetal);
  add(found.anions >= 2 && found.carbons == 0, means.inIonicSolid);
  add(found.hydrogens > 0 && found.nonmetals == 0, means.inHydrogenMolecule);
  add(found.hydrogens > 0 && found.nonmetals > 0, means.overlapsHydrogen);
  add(found.bonds, means.bonds);
  add(found.atLimit, means.pairsAtLimit);
}

/// Spread evenly over each element's nodes, in steps that no crystal's order falls in with.
std::vector<std::size_t> chooseCentres(const Sample& sample, const std::vector<Species>& species,
                                       const ElementSurvey& survey) {
  struct Draw {
    std::vector<std::size_t> ranks;  ///< Falling.
    std::size_t seen = 0;
  };
  std::vector<Draw> draws(kLastElement + 1);
  for (const auto& [number, element] : survey) {
    const std::size_t count = std::min(element.atoms, kCentresPerElement);
    for (std::size_t k = count; k-- > 0;) {
      const std::size_t first = k * element.atoms / count;
      draws[number].ranks.push_back(first +
                                    kernels::scramble(static_cast<int>(k)) % ((k + 1) * element.atoms / count - first));
    }
  }
  std::vector<std::size_t> centres;
  const auto types = sample.types();
  for (std::size_t node = 0; node < types.size(); ++node) {
    Draw& draw = draws[species[types[node]].number];
    if (draw.ranks.empty() || draw.seen++ != draw.ranks.back()) continue;
    draw.ranks.pop_back();
    centres.push_back(node);
  }
  return centres;
}

/// The bins around the centres, in a hash table. All nodes then pass by once, and need no sorting.
class CentreBins {
 public:
  CentreBins(const Cell& cell, double width)
      : lattice_(cell), grid_(kernels::binGrid(cell, {{0, 1}, {0, 1}, {0, 1}}, width, 0)) {}

  void add(int centre, const Vec3& position, double reach) {
    const Vec3 wrapped = lattice_.wrap(position);
    grid_.forKeyRuns(grid_.around(lattice_.fractions(wrapped), reach),
                     [&](kernels::Word first, kernels::Word end, const Shift& shift) {
                       for (kernels::Word key = first; key < end; ++key) {
                         int& head = heads_[key % kSlots];
                         entries_.push_back({key, wrapped - lattice_.cell.offset(shift), reach, centre, head});
                         head = static_cast<int>(entries_.size()) - 1;
                       }
                     });
  }

  /// Calls visit(centre, distance) for each image of a centre that has the position within its reach.
  template <class Visit>
  void forCentresNear(const Vec3& position, Visit visit) const {
    const Vec3 wrapped = lattice_.wrap(position);
    const kernels::Word key = grid_.keyAt(lattice_.fractions(wrapped));
    for (int index = heads_[key % kSlots]; index >= 0; index = entries_[index].next) {
      const Entry& entry = entries_[index];
      const Vec3 apart = wrapped - entry.position;
      if (entry.key == key && dot(apart, apart) <= entry.reach * entry.reach) visit(entry.centre, norm(apart));
    }
  }

 private:
  static constexpr std::size_t kSlots = 131071;

  struct Entry {
    kernels::Word key;
    Vec3 position;
    double reach;
    int centre;
    int next;
  };

  kernels::Lattice lattice_;
  kernels::BinGrid grid_;
  std::vector<int> heads_ = std::vector<int>(kSlots, -1);
  std::vector<Entry> entries_;
};

}  // namespace

ElementSurvey countElements(const Sample& sample) {
  ElementSurvey survey;
  const std::vector<AtomType>& types = sample.frame().typeTable;
  if (std::ranges::all_of(types, [](const AtomType& type) { return type.element.empty(); })) return survey;
  const std::vector<std::size_t> counts = sample.typeCounts();
  for (std::size_t type = 0; type < types.size(); ++type) {
    const auto element = findElement(types[type].element);
    if (element && counts[type] > 0) survey.try_emplace(element->number, *element).first->second.atoms += counts[type];
  }
  return survey;
}

void surveySurroundings(const Sample& sample, double angstrom, ElementSurvey& survey) {
  std::vector<Species> species;
  for (const AtomType& type : sample.frame().typeTable) {
    const auto element = findElement(type.element);
    species.push_back(element ? Species{element->number, element->covalentRadius, element->isMetal(),
                                        element->formsAnions(), element->isNobleGas()}
                              : Species{});
  }
  double largest = 0;
  for (const auto& [number, each] : survey) largest = std::max(largest, each.element.covalentRadius);
  const auto reachOf = [&](const Species& own) {
    const double radii = own.radius + largest;
    return std::max({radii + kDefaultTolerance + 0.15, own.isMetal ? kMetallicReach * radii : 0,
                     own.radius > 0.8 ? kLigandReach : 0});
  };
  Cell cell = sample.cell();
  if (sample.mayBeFlat()) cell.periodic.z = false;
  // A cell far smaller than an atom is in another unit.
  if (!(kernels::imagesWithin(cell, kLigandReach * angstrom) < 1000)) return;

  const auto positions = sample.positions();
  const auto types = sample.types();
  const std::vector<std::size_t> centres = chooseCentres(sample, species, survey);
  CentreBins bins(cell, 1.5 * kLigandReach * angstrom);
  for (int k = 0; k < std::ssize(centres); ++k) {
    const Vec3& position = positions[centres[k]];
    // Farther out, rounding hides the neighbours.
    if (norm(position - cell.origin) < 1e9 * angstrom)
      bins.add(k, position, reachOf(species[types[centres[k]]]) * angstrom);
  }
  std::vector<NeighbourCounts> counts(centres.size());
  CpuExecutor().forEach(static_cast<int>(positions.size()), [&](int node) {
    bins.forCentresNear(positions[node], [&](int centre, double distance) {
      if (distance > 0) counts[centre].add(species[types[centres[centre]]], species[types[node]], distance / angstrom);
    });
  });
  for (std::size_t k = 0; k < centres.size(); ++k) {
    const Species& own = species[types[centres[k]]];
    Surroundings& means = survey.at(own.number);
    addToMeans(counts[k], own, 1 / static_cast<double>(std::min(means.atoms, kCentresPerElement)), means);
  }
}

}  // namespace meander
