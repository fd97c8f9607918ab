#pragma once

#include "core/kernels/base/components.hpp"
#include "core/kernels/network/link_filling.hpp"

/// Adds the junctions between molecules to a graph of bonds.
namespace meander::kernels {

struct LinksOutsideMolecules {
  const int* molecules;  ///< Null where no atom has one.

  MEANDER_KERNEL bool operator()(int atom, const Link& link) const {
    return molecules == nullptr || (molecules[atom] < 0 && molecules[link.atom] < 0);
  }
};

/// Per atom, its given molecule or, below 0, its cluster among the atoms that were given none.
template <class Ex>
Buffer<Ex, int> completeMolecules(Ex& ex, const Graph<Ex>& bonds, std::span<const std::int32_t> given) {
  const Buffer<Ex, int> numbers = gather(ex, upload(ex, given), bonds.inputIndex);
  const int* number = numbers.data();
  Buffer<Ex, int> molecules = findComponents(ex, bonds.view(), LinksOutsideMolecules{number});
  int* molecule = molecules.data();
  ex.forEach(
      bonds.atoms(), MEANDER_LAMBDA(int atom) {
        molecule[atom] = number != nullptr && number[atom] >= 0 ? number[atom] : ~molecule[atom];
      });
  return molecules;
}

/// An atom's bonds, then its junctions. Atoms are numbered as in `bonds`; the cell list has an order of its own.
struct BondsAndJunctions {
  /// Where exp(−2 gap / ξ) underflows.
  static constexpr double kLeastConductance = 1e-200;

  GraphView bonds;
  BondModel model;  ///< For its pair factors.
  CellListView list;
  const int* atomAt;
  const int* placeOf;
  const int* molecules;
  const double* radii;  ///< May be null.
  double conductance;
  double cutoff;
  double decayLength;
  bool takesRuleEdges;

  MEANDER_KERNEL bool staysBond(int atom, const Link& link) const {
    return !takesRuleEdges || molecules[atom] == molecules[link.atom];
  }

  MEANDER_KERNEL bool ruleJoins(int atom, int other, const Shift& shift) const {
    for (const Link link : bonds.links(atom)) {
      if (link.atom == other && link.shift == shift) return true;
    }
    return false;
  }

  /// g = G exp(−2 gap / ξ). Spheres that overlap have no gap.
  template <class Visit>
  MEANDER_KERNEL void join(int atom, int other, const Shift& shift, Visit& visit) const {
    double g = conductance * (model.pairFactors != nullptr ? model.pairFactors[model.pair(atom, other)] : 1);
    if (g == 0) return;
    if (decayLength > 0) {
      const double distance = std::sqrt(list.squaredDistance(placeOf[atom], placeOf[other], shift));
      const double gap = distance - (radii != nullptr ? radii[atom] + radii[other] : 0);
      if (gap > 0) g *= std::exp(-2 * gap / decayLength);
    }
    visit(other, shift, g > kLeastConductance ? g : double{kLeastConductance});
  }

  template <class Visit>
  MEANDER_KERNEL void operator()(int atom, Visit visit) const {
    for (const Link link : bonds.links(atom)) {
      if (staysBond(atom, link)) visit(link.atom, link.shift, bonds.conductance(link));
    }
    for (const Link link : bonds.links(atom)) {
      if (!staysBond(atom, link)) join(atom, link.atom, link.shift, visit);
    }
    if (cutoff == 0) return;
    list.forCandidates(placeOf[atom], cutoff, [&](int place, const Shift& shift, double squared) {
      const int other = atomAt[place];
      if (squared <= cutoff * cutoff && molecules[other] != molecules[atom] && !ruleJoins(atom, other, shift))
        join(atom, other, shift, visit);
    });
  }
};

/// Tells a graph's junctions from its bonds.
struct JunctionTest {
  const std::int64_t* offsets;
  const int* bondCounts;  ///< Null where there are none.

  MEANDER_KERNEL bool operator()(int atom, const Link& link) const {
    return bondCounts != nullptr && link.entry >= offsets[atom] + bondCounts[atom];
  }
};

template <class Ex>
JunctionTest junctionTestOf(const Graph<Ex>& graph) {
  return {graph.offsets.data(), graph.bondCounts.data()};
}

/// Tunnelling spans more decades than the solver can take. Raising the weakest junctions, rather than dropping them,
/// keeps the clusters right, and their share of the dissipation later tells whether they mattered.
template <class Ex>
void raiseWeakestJunctions(Ex& ex, Graph<Ex>& graph) {
  constexpr double kMostContrast = 1e12;
  const GraphView view = graph.view();
  const auto all = ex.template reduce<Extent>(
      view.atoms, MEANDER_LAMBDA(int atom, Extent& part) {
        for (const Link link : view.links(atom)) part.include(view.conductance(link));
      });
  if (!std::isfinite(all.high)) return;
  const double weakest = std::max(all.high / kMostContrast, double{BondsAndJunctions::kLeastConductance});
  const JunctionTest isJunction = junctionTestOf(graph);
  double* conductances = graph.conductances.data();
  ex.forEach(
      view.atoms, MEANDER_LAMBDA(int atom) {
        for (const Link link : view.links(atom)) {
          if (isJunction(atom, link) && conductances[link.entry] < weakest) conductances[link.entry] = weakest;
        }
      });
  graph.weakestJunction = weakest;
}

/// `extents` are those of the graph's atoms.
template <class Ex>
void addJunctions(Ex& ex, Graph<Ex>& graph, const Triple<Extent>& extents, const BondModel& model,
                  const JunctionInput& input) {
  refuseIfTooManyImages(graph.cell, input.cutoff);
  const int n = graph.atoms();
  const GraphView bonds = graph.view();
  const Buffer<Ex, int> molecules = completeMolecules(ex, graph, input.molecules);
  const Buffer<Ex, double> radii = gather(ex, upload(ex, input.radii), graph.inputIndex);

  WrappedAtoms<Ex> atoms{Lattice(graph.cell), std::move(graph.positions), extents};
  const double binWidth = input.cutoff > 0 ? input.cutoff : meanSpacing(atoms);
  const CellList<Ex> list = sortIntoBins(ex, atoms, binWidth > 0 ? binWidth : 1);
  refuseIfTooLarge(ex, estimateSearch(ex, list.view, BondModel::within(input.cutoff), input.cutoff), n, false,
                   input.cutoff);
  const Buffer<Ex, int> places(ex, n);
  const int* atomAt = list.inputIndex.data();
  int* placeOf = places.data();
  ex.forEach(n, MEANDER_LAMBDA(int place) { placeOf[atomAt[place]] = place; });

  const BondsAndJunctions links{bonds,
                                model,
                                list.view,
                                atomAt,
                                placeOf,
                                molecules.data(),
                                radii.data(),
                                input.conductance,
                                input.cutoff,
                                input.decayLength,
                                input.takesRuleEdges};
  Graph<Ex> joined{graph.cell, std::move(atoms.positions), std::move(graph.inputIndex)};
  fillLinks(ex, joined, n, CountedLinks<BondsAndJunctions>{links, false});
  joined.nearCutoff = graph.nearCutoff;
  joined.bondCounts = Buffer<Ex, int>(ex, n);
  int* bondCounts = joined.bondCounts.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int atom) {
        int count = 0;
        for (const Link link : links.bonds.links(atom)) count += links.staysBond(atom, link) ? 1 : 0;
        bondCounts[atom] = count;
      });
  raiseWeakestJunctions(ex, joined);
  graph = std::move(joined);
}

}  // namespace meander::kernels
