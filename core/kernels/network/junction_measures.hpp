#pragma once

#include "core/kernels/network/fields.hpp"
#include "core/kernels/network/junctions.hpp"

/// Which edges are junctions, and how much of the power is lost in them.
namespace meander::kernels {

template <class Ex>
std::int64_t countJunctions(Ex& ex, const Graph<Ex>& graph) {
  const JunctionTest test = junctionTestOf(graph);
  if (test.bondCounts == nullptr) return 0;
  const auto addAtom = MEANDER_LAMBDA(int atom, Count& links) {
    links.value += test.offsets[atom + 1] - test.offsets[atom] - test.bondCounts[atom];
  };
  return ex.template reduce<Count>(graph.atoms(), addAtom).value / 2;
}

template <class Ex>
Buffer<Ex, std::uint8_t> listJunctionFlags(Ex& ex, const Graph<Ex>& graph) {
  const JunctionTest isJunction = junctionTestOf(graph);
  return perEdge<std::uint8_t>(
      ex, graph.view(),
      MEANDER_LAMBDA(int atom, const Link& link) { return static_cast<std::uint8_t>(isJunction(atom, link)); });
}

struct DissipationSums {
  double whole = 0;
  double inJunctions = 0;
  double inRaised = 0;

  MEANDER_HD void merge(const DissipationSums& other) {
    whole += other.whole;
    inJunctions += other.inJunctions;
    inRaised += other.inRaised;
  }
};

/// The circuit's graph is `graph`, or has further atoms and links behind those of it.
template <class Ex>
JunctionShares measureJunctions(Ex& ex, const Graph<Ex>& graph, const CircuitView& circuit) {
  const GraphView own = graph.view();
  const JunctionTest isJunction = junctionTestOf(graph);
  const double weakest = graph.weakestJunction;
  const auto sums = ex.template reduce<DissipationSums>(
      circuit.graph.atoms, MEANDER_LAMBDA(int atom, DissipationSums& part) {
        if (!circuit.state[atom].connected) return;
        part.whole += flowAt(circuit, atom).dissipation;
        if (atom >= own.atoms) return;
        for (const Link link : own.links(atom)) {
          if (!isJunction(atom, link) || !circuit.keeps(atom, link)) continue;
          const double rise = circuit.rise(atom, link);
          const double half = own.conductance(link) * rise * rise / 2;
          part.merge({0, half, own.conductance(link) <= weakest ? half : 0});
        }
      });
  return {sums.inJunctions / sums.whole, sums.inRaised / sums.whole};
}

}  // namespace meander::kernels
