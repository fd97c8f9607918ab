#pragma once

#include "core/kernels/base/reductions.hpp"
#include "core/kernels/network/paths.hpp"

/// The sums that the tortuosities are made of.
namespace meander::kernels {

struct Flow {
  Vec3 flux{};  ///< ½ Σⱼ g (φᵢ − φⱼ) dᵢⱼ
  double outflow = 0;
  double dissipation = 0;  ///< Half that of its edges.
};

MEANDER_KERNEL inline Flow flowAt(const CircuitView& circuit, int atom) {
  Flow flow;
  circuit.graph.forLinks(atom, [&](const Link& link) {
    if (!circuit.keeps(atom, link)) return;
    const double drop = -circuit.rise(atom, link);
    const double current = circuit.graph.conductance(link) * drop;
    flow.flux += circuit.graph.vector(atom, link) * current;
    flow.outflow += current;
    flow.dissipation += current * drop;
  });
  return {flow.flux / 2, flow.outflow, flow.dissipation / 2};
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
  const Buffer<Ex, double> ramps(ex, circuit.graph.atoms);
  double* ramp = ramps.data();
  ex.forEach(circuit.graph.atoms, MEANDER_LAMBDA(int atom) { ramp[atom] = circuit.ramp(atom); });
  const auto addAtom = MEANDER_LAMBDA(int atom, FlowSums& part) {
    const AtomState state = circuit.state[atom];
    double uniform = 0;
    circuit.graph.forLinks(atom, [&](const Link& link) {
      if (!circuit.keeps(atom, link)) return;
      const double rise = ramp[link.atom] - ramp[atom] + circuit.jump(link);
      uniform += circuit.graph.conductance(link) * rise * rise;
    });
    uniform /= 2;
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

/// Each atom's step of steepest descent, found when a walk first needs it.
struct Descents {
  static constexpr int kUnknown = -2;

  CircuitView circuit;
  int* next;
  Word* length;

  MEANDER_KERNEL int find(int atom) const {
    const Step step = steepestStep(circuit, atom);
    atomic::store(length + atom, toBits(norm(step.vector)));
    atomic::publish(next + atom, step.atom);
    return step.atom;
  }

  /// Negative if the walk does not reach the bottom. Each step lowers the potential, so it ends.
  MEANDER_KERNEL double walk(int atom) const {
    double walked = 0;
    for (;;) {
      int below = atomic::receive(next + atom);
      if (below == kUnknown) below = find(atom);
      if (below < 0) return circuit.state[atom].role == Role::Bottom ? walked : -1;
      walked += fromBits(atomic::peek(length + atom));
      atom = below;
    }
  }
};

template <class Ex>
void measurePaths(Ex& ex, const CircuitView& circuit, const Word* distance, Measures& measures) {
  const int n = circuit.graph.atoms;
  const Buffer<Ex, int> nextAtoms(ex, n);
  const Buffer<Ex, Word> stepLengths(ex, n);
  const Descents descents{circuit, nextAtoms.data(), stepLengths.data()};
  // Walks merge, and so pass few atoms; but a GPU finds all steps at once sooner than those few in turn.
  ex.forEach(
      n, MEANDER_LAMBDA(int atom) {
        if (Ex::kLanes > 1) {
          descents.find(atom);
        } else {
          descents.next[atom] = Descents::kUnknown;
        }
      });
  const Buffer<Ex, double> walkLengths(ex, n);
  double* walkLength = walkLengths.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int atom) {
        if (circuit.state[atom].role == Role::Top) walkLength[atom] = descents.walk(atom);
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
