#pragma once

#include "core/kernels/paths.hpp"
#include "core/kernels/reductions.hpp"

/// The sums that the tortuosities are made of.
namespace meander::kernels {

struct Flow {
  Vec3 flux{};  ///< ½ Σⱼ g (φᵢ − φⱼ) dᵢⱼ
  double outflow = 0;
  double dissipation = 0;  ///< Half that of its edges.
};

MEANDER_KERNEL inline Flow flowAt(const CircuitView& circuit, int atom) {
  Flow flow;
  for (const Link link : circuit.graph.links(atom)) {
    if (!circuit.keeps(atom, link)) continue;
    const double drop = -circuit.rise(atom, link);
    const double current = circuit.graph.conductance(link) * drop;
    flow.flux += circuit.graph.vector(atom, link) * (current / 2);
    flow.outflow += current;
    flow.dissipation += current * drop / 2;
  }
  return flow;
}

struct FlowSums {
  Measures sums;  ///< With the imbalance squared.

  MEANDER_HD void merge(const FlowSums& other) {
    sums.current += other.sums.current;
    sums.uniformCurrent += other.sums.uniformCurrent;
    sums.uniformCurrentConnected += other.sums.uniformCurrentConnected;
    sums.currentIn += other.sums.currentIn;
    sums.currentOut += other.sums.currentOut;
    sums.imbalance += other.sums.imbalance;
    sums.netFlux += other.sums.netFlux;
    sums.fluxMagnitudes += other.sums.fluxMagnitudes;
  }
};

template <class Ex>
Measures measureFlow(Ex& ex, const CircuitView& circuit) {
  const auto addAtom = MEANDER_LAMBDA(int atom, FlowSums& part) {
    const AtomState state = circuit.state[atom];
    const double ramp = circuit.ramp(atom);
    double uniform = 0;
    for (const Link link : circuit.graph.links(atom)) {
      if (!GraphView::isForward(atom, link) || !circuit.keeps(atom, link)) continue;
      const double rise = circuit.ramp(link.atom) - ramp + circuit.jump(link);
      uniform += circuit.graph.conductance(link) * rise * rise;
    }
    part.sums.uniformCurrent += uniform;
    if (!state.connected) return;
    const Flow flow = flowAt(circuit, atom);
    part.sums.uniformCurrentConnected += uniform;
    part.sums.current += flow.dissipation;
    part.sums.netFlux += flow.flux;
    part.sums.fluxMagnitudes += norm(flow.flux);
    if (state.role == Role::Top) part.sums.currentIn += flow.outflow;
    if (state.role == Role::Bottom) part.sums.currentOut -= flow.outflow;
    if (!state.fixed) part.sums.imbalance += flow.outflow * flow.outflow;
  };
  Measures measures = ex.template reduce<FlowSums>(circuit.graph.atoms, addAtom).sums;
  measures.imbalance = std::sqrt(measures.imbalance);
  return measures;
}

struct PathSums {
  double walked = 0;  ///< Weighted by current.
  double walkers = 0;
  double distances = 0;
  double reached = 0;
  double shortest = kInfinity;

  MEANDER_HD void merge(const PathSums& other) {
    walked += other.walked;
    walkers += other.walkers;
    distances += other.distances;
    reached += other.reached;
    shortest = std::min(shortest, other.shortest);
  }
};

template <class Ex>
void measurePaths(Ex& ex, const CircuitView& circuit, const Word* distance, Measures& measures) {
  const int n = circuit.graph.atoms;
  const Buffer<Ex, int> nextAtoms(ex, n);
  const Buffer<Ex, double> stepLengths(ex, n);
  const Buffer<Ex, double> walkLengths(ex, n);
  int* next = nextAtoms.data();
  double* stepLength = stepLengths.data();
  double* walkLength = walkLengths.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int atom) {
        const Step step = steepestStep(circuit, atom);
        next[atom] = step.atom;
        stepLength[atom] = norm(step.vector);
      });
  // Each step lowers the potential, so every walk ends.
  ex.forEach(
      n, MEANDER_LAMBDA(int start) {
        if (circuit.state[start].role != Role::Top) return;
        double length = 0;
        int atom = start;
        for (; next[atom] >= 0; atom = next[atom]) length += stepLength[atom];
        walkLength[start] = circuit.state[atom].role == Role::Bottom ? length : -1;
      });
  const auto sums = ex.template reduce<PathSums>(
      n, MEANDER_LAMBDA(int atom, PathSums& part) {
        if (circuit.state[atom].role != Role::Top) return;
        const double far = fromBits(distance[atom]);
        if (far < kInfinity) part.merge({0, 0, far, 1, far});
        const double injected = walkLength[atom] >= 0 ? flowAt(circuit, atom).outflow : 0;
        if (injected > 0) part.merge({injected * walkLength[atom], injected});
      });
  measures.meanDescent = sums.walked / sums.walkers;
  measures.meanGeodesic = sums.distances / sums.reached;
  measures.shortestPath = sums.shortest;
}

}  // namespace meander::kernels
