#pragma once

#include "core/kernels/network/circuit.hpp"
#include "core/kernels/network/topology.hpp"

/// Applies a boundary condition: opens the cell, places the electrodes, gives each atom its role and its starting
/// potential.
namespace meander::kernels {

/// Moves the atoms on one side of a vacuum gap by a period. A body that does not straddle the face stays where it is.
template <class Ex>
void openInGap(Ex& ex, Circuit<Ex>& circuit, const VacuumGap& gap) {
  const CircuitView view = circuit.view;
  circuit.lift = Buffer<Ex, std::int8_t>(ex, view.graph.atoms);
  std::int8_t* lift = circuit.lift.data();
  ex.forEach(
      view.graph.atoms, MEANDER_LAMBDA(int atom) {
        lift[atom] = static_cast<std::int8_t>((view.height(atom) < gap.middle ? 1 : 0) - (gap.bodyIsBelow ? 1 : 0));
      });
  circuit.view.lift = lift;

  circuit.connectivity.cutHeight = gap.middle - (gap.bodyIsBelow ? view.period : 0);
}

struct ElectrodeCensus {
  Extent bottom;
  Extent top;
  std::int64_t bottomAtoms = 0;
  std::int64_t topAtoms = 0;

  MEANDER_HD void merge(const ElectrodeCensus& other) {
    bottom.merge(other.bottom);
    top.merge(other.top);
    bottomAtoms += other.bottomAtoms;
    topAtoms += other.topAtoms;
  }
};

/// Bottom atoms lie at or below `low`, top atoms at or above `high`; or `named`, unless null, gives each atom's role.
template <class Ex>
void placeElectrodes(Ex& ex, Circuit<Ex>& circuit, double low, double high, const Role* named = nullptr) {
  const CircuitView view = circuit.view;
  const auto census = ex.template reduce<ElectrodeCensus>(
      view.graph.atoms, MEANDER_LAMBDA(int atom, ElectrodeCensus& part) {
        const double height = view.height(atom);
        const bool bottom = named != nullptr ? named[atom] == Role::Bottom : height <= low;
        const bool top = named != nullptr ? named[atom] == Role::Top : height >= high;
        if (bottom) part.merge({{height, height}, {}, 1, 0});
        if (top) part.merge({{}, {height, height}, 0, 1});
        view.state[atom] = {bottom ? Role::Bottom : top ? Role::Top : Role::Floating, false, true};
      });
  circuit.connectivity.bottomAtoms = census.bottomAtoms;
  circuit.connectivity.topAtoms = census.topAtoms;
  circuit.connectivity.bottomHeight = census.bottom.high;
  circuit.connectivity.topHeight = census.top.low;
}

/// A forest that grows from both electrodes at once, in the clusters that touch both.
struct ElectrodeRule {
  CircuitView circuit;

  MEANDER_KERNEL bool isRoot(int atom) const { return circuit.state[atom].connected && circuit.state[atom].fixed; }
  MEANDER_KERNEL Shift rootImage(int atom) const { return {circuit.state[atom].role == Role::Top ? 1 : 0, 0, 0}; }
  MEANDER_KERNEL bool keeps(int atom, const Link& link) const { return circuit.keeps(atom, link); }
  MEANDER_KERNEL Shift step(const Link&) const { return {}; }
  MEANDER_KERNEL int windsAlong(int) const { return 1; }
};

template <class Ex>
void markSpanningClusters(Ex& ex, const CircuitView& view) {
  const int n = view.graph.atoms;
  const Buffer<Ex, int> components = findComponents(ex, view.graph, KeptLinks{view});
  const Buffer<Ex, int> touchedElectrodes = filled(ex, n, 0);
  const int* component = components.data();
  int* touched = touchedElectrodes.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int atom) {
        const Role role = view.state[atom].role;
        if (role != Role::Floating) atomic::setBits(touched + component[atom], role == Role::Bottom ? 1 : 2);
      });
  ex.forEach(
      n, MEANDER_LAMBDA(int atom) {
        if (touched[component[atom]] != 3) return;
        const Role role = view.state[atom].role;
        view.state[atom] = {role == Role::Floating ? Role::DeadEnd : role, true, role != Role::Floating};
      });
}

template <class Ex>
void markBackbone(Ex& ex, const CircuitView& view) {
  const ElectrodeRule rule{view};
  const Forest<Ex> forest = growForest(ex, view.graph, rule);
  const Buffer<Ex, int> windingMasks = findWindingAtoms(ex, view.graph, forest.view(), rule);
  const int* winds = windingMasks.data();
  ex.forEach(
      view.graph.atoms, MEANDER_LAMBDA(int atom) {
        if (view.state[atom].role == Role::DeadEnd && winds[atom] != 0) view.state[atom].role = Role::Backbone;
      });
}

/// The potential of a wrapping cluster is free up to a constant, so its first atom is pinned.
template <class Ex>
void markWrappingClusters(Ex& ex, const CircuitView& view, const Topology<Ex>& topology) {
  const int* clusterOf = topology.clusterOf.data();
  const int* firstAtom = topology.firstAtom.data();
  const ClusterInfo* clusters = topology.clusters.data();
  const int* winds = topology.windingMask.data();
  const int bit = 1 << view.axis;
  ex.forEach(
      view.graph.atoms, MEANDER_LAMBDA(int atom) {
        const int cluster = clusterOf[atom];
        if ((clusters[cluster].wrapMask & bit) == 0) {
          view.state[atom] = {Role::Floating, false, true};
        } else {
          view.state[atom] = {(winds[atom] & bit) != 0 ? Role::Backbone : Role::DeadEnd, true,
                              firstAtom[cluster] == atom};
        }
      });
}

struct RoleCensus {
  std::int64_t connected = 0;
  std::int64_t backbone = 0;
  std::int64_t deadEnd = 0;
  double withinLength = 0;

  MEANDER_HD void merge(const RoleCensus& other) {
    connected += other.connected;
    backbone += other.backbone;
    deadEnd += other.deadEnd;
    withinLength += other.withinLength;
  }
};

template <class Ex>
void startFromRamp(Ex& ex, Circuit<Ex>& circuit) {
  const CircuitView view = circuit.view;
  const auto census = ex.template reduce<RoleCensus>(
      view.graph.atoms, MEANDER_LAMBDA(int atom, RoleCensus& part) {
        const AtomState state = view.state[atom];
        view.potential[atom] = state.role == Role::Bottom ? 0 : state.role == Role::Top ? 1 : view.ramp(atom);
        const double beyond = std::abs((view.height(atom) - view.rampStart) / view.rampLength - 0.5) - 0.5;
        const double within = view.periodic || beyond < -kTie ? 1 : beyond <= kTie ? 0.5 : 0;
        part.merge({state.connected ? 1 : 0, state.role == Role::Backbone ? 1 : 0, state.role == Role::DeadEnd ? 1 : 0,
                    within});
      });
  circuit.connectivity.connectedAtoms = census.connected;
  circuit.connectivity.backboneAtoms = census.backbone;
  circuit.connectivity.deadEndAtoms = census.deadEnd;
  circuit.connectivity.atomsWithinLength = census.withinLength;
}

template <class Ex>
Extent bodyHeights(Ex& ex, const CircuitView& view, const BodyAtoms& inBody) {
  return ex.template reduce<Extent>(
      view.graph.atoms, MEANDER_LAMBDA(int atom, Extent& part) {
        if (inBody(atom)) part.include(view.height(atom));
      });
}

template <class Ex>
Circuit<Ex> blankCircuit(Ex& ex, const Graph<Ex>& graph, Case which) {
  Circuit<Ex> circuit{{}, Buffer<Ex, AtomState>(ex, graph.atoms()), Buffer<Ex, double>(ex, graph.atoms())};
  circuit.view = {graph.view(),
                  which.axis,
                  which.boundary == Boundary::Periodic,
                  graph.cell.normal(which.axis),
                  graph.cell.thickness(which.axis),
                  0,
                  0,
                  nullptr,
                  circuit.state.data(),
                  circuit.potential.data()};
  return circuit;
}

/// Once the electrodes are placed: the roles, the starting field, and heights that no longer refer to the origin.
template <class Ex>
void finishPosing(Ex& ex, Circuit<Ex>& circuit) {
  CircuitView& view = circuit.view;
  Connectivity& connectivity = circuit.connectivity;
  circuit.posed = connectivity.posed(view.periodic ? Boundary::Periodic : Boundary::Electrodes);
  if (circuit.posed) {
    view.rampStart = connectivity.bottomHeight;
    // Where named electrodes overlap in height, the ramp is no more than a first guess.
    view.rampLength =
        connectivity.hasRamp() ? connectivity.topHeight - connectivity.bottomHeight : connectivity.length();
    if (!view.periodic) {
      markSpanningClusters(ex, view);
      markBackbone(ex, view);
    }
    startFromRamp(ex, circuit);
  }
  for (double* height : {&connectivity.bottomHeight, &connectivity.topHeight, &connectivity.lowestHeight,
                         &connectivity.highestHeight, &connectivity.cutHeight}) {
    *height += dot(view.graph.cell.origin, view.normal);
  }
}

template <class Ex>
Circuit<Ex> pose(Ex& ex, const Graph<Ex>& graph, const Topology<Ex>& topology, const ProblemInput& input) {
  const int axis = input.which.axis;
  const bool periodic = input.which.boundary == Boundary::Periodic;
  Circuit<Ex> circuit = blankCircuit(ex, graph, input.which);
  const CircuitView& view = circuit.view;
  Connectivity& connectivity = circuit.connectivity;
  const double originHeight = dot(graph.cell.origin, view.normal);
  if (!periodic && topology.gaps[axis].width > 0) openInGap(ex, circuit, topology.gaps[axis]);
  const Extent body = bodyHeights(ex, view, topology.body());
  connectivity.lowestHeight = body.low;
  connectivity.highestHeight = body.high;

  if (periodic) {
    connectivity.topHeight = view.period;
    markWrappingClusters(ex, view, topology);
  } else if (!input.named.empty()) {
    const Buffer<Ex, Role> named = gather(ex, upload(ex, input.named), graph.inputIndex);
    placeElectrodes(ex, circuit, 0, 0, named.data());
    connectivity.givenLength = input.length;
  } else if (std::isnan(input.low)) {
    placeElectrodes(ex, circuit, body.low + input.slab * (1 + kTie), body.high - input.slab * (1 + kTie));
  } else {
    const double tie = kTie * (input.high - input.low);
    placeElectrodes(ex, circuit, input.low - originHeight + tie, input.high - originHeight - tie);
  }
  finishPosing(ex, circuit);
  return circuit;
}

}  // namespace meander::kernels
