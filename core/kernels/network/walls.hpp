#pragma once

#include "core/kernels/network/link_filling.hpp"
#include "core/kernels/network/posing.hpp"

/// Between walls, each contact with a wall is a further node on that wall, held at its potential. These nodes follow
/// the atoms, so the solver and the measures see one more graph, and the atoms keep their numbers.
namespace meander::kernels {

struct WallLinks {
  GraphView atoms;
  const WallContacts* contacts;
  const int* firstNode;  ///< Per atom, how many wall nodes come before its own.
  const int* sources;    ///< Per wall node: twice its atom, plus 1 on the upper wall.

  template <class Visit>
  MEANDER_KERNEL void operator()(int node, Visit visit) const {
    if (node >= atoms.atoms) {
      const int source = sources[node - atoms.atoms];
      visit(source / 2, Shift{}, contacts[source / 2][source % 2]);
      return;
    }
    for (const Link link : atoms.links(node)) visit(link.atom, link.shift, atoms.conductance(link));
    for (int k = firstNode[node]; k < firstNode[node + 1]; ++k)
      visit(atoms.atoms + k, Shift{}, contacts[node][sources[k] % 2]);
  }
};

template <class Ex>
struct WalledGraph {
  Graph<Ex> graph;
  /// Per node, Bottom or Top on a wall, else Floating.
  Buffer<Ex, Role> held;
  /// Per atom, Bottom if it touches the lower wall, else Top if it touches the upper one, else Floating.
  Buffer<Ex, Role> touching;
};

template <class Ex>
WalledGraph<Ex> addWalls(Ex& ex, const Graph<Ex>& source, int axis, std::span<const WallContacts> given) {
  const int n = source.atoms();
  const Buffer<Ex, WallContacts> sortedContacts = gather(ex, upload(ex, given), source.inputIndex);
  const WallContacts* contacts = sortedContacts.data();
  const Buffer<Ex, int> firstNodes(ex, n + 1);
  int* firstNode = firstNodes.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int atom) {
        firstNode[atom] = (contacts[atom][0] > 0 ? 1 : 0) + (contacts[atom][1] > 0 ? 1 : 0);
      });
  const int nodes = n + countsToOffsets(ex, firstNodes);

  WalledGraph<Ex> walled{Graph<Ex>{source.cell, Buffer<Ex, Vec3>(ex, nodes)}, Buffer<Ex, Role>(ex, nodes),
                         Buffer<Ex, Role>(ex, n)};
  const Buffer<Ex, int> wallSources(ex, nodes - n);
  const GraphView atoms = source.view();
  const Vec3 normal = source.cell.normal(axis);
  const double thickness = source.cell.thickness(axis);
  Vec3* positions = walled.graph.positions.data();
  Role* held = walled.held.data();
  Role* touching = walled.touching.data();
  int* sources = wallSources.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int atom) {
        const Vec3 centre = atoms.positions[atom];
        positions[atom] = centre;
        held[atom] = Role::Floating;
        touching[atom] = contacts[atom][0] > 0 ? Role::Bottom : contacts[atom][1] > 0 ? Role::Top : Role::Floating;
        for (int side = 0, k = firstNode[atom]; side < 2; ++side) {
          if (!(contacts[atom][side] > 0)) continue;
          positions[n + k] = centre + normal * (side * thickness - dot(centre, normal));
          held[n + k] = side == 0 ? Role::Bottom : Role::Top;
          sources[k++] = 2 * atom + side;
        }
      });
  fillLinks(ex, walled.graph, nodes, CountedLinks<WallLinks>{WallLinks{atoms, contacts, firstNode, sources}, false});
  return walled;
}

/// Over the atoms alone. Those that touch a wall count as that electrode's.
template <class Ex>
RoleCensus countAtomsBetweenWalls(Ex& ex, const CircuitView& view, const WalledGraph<Ex>& walled) {
  const Role* touching = walled.touching.data();
  return ex.template reduce<RoleCensus>(
      static_cast<int>(walled.touching.size()), MEANDER_LAMBDA(int atom, RoleCensus& part) {
        const AtomState state = view.state[atom];
        const Role role = touching[atom] == Role::Floating ? state.role : touching[atom];
        part.merge({state.connected ? 1 : 0, role == Role::Backbone ? 1 : 0, role == Role::DeadEnd ? 1 : 0, 1});
      });
}

/// `body` is that of the graph without the walls.
template <class Ex>
Circuit<Ex> poseBetweenWalls(Ex& ex, const WalledGraph<Ex>& walled, const BodyAtoms& body, int axis) {
  Circuit<Ex> circuit = blankCircuit(ex, walled.graph, Case{axis, Boundary::Electrodes});
  CircuitView& view = circuit.view;
  Connectivity& connectivity = circuit.connectivity;
  CircuitView ofAtoms = view;
  ofAtoms.graph.atoms = static_cast<int>(walled.touching.size());
  const Extent heights = bodyHeights(ex, ofAtoms, body);
  connectivity.lowestHeight = heights.low;
  connectivity.highestHeight = heights.high;
  placeElectrodes(ex, circuit, 0, 0, walled.held.data());
  connectivity.bottomHeight = 0;
  connectivity.topHeight = view.period;
  finishPosing(ex, circuit);
  if (circuit.posed) {
    const RoleCensus census = countAtomsBetweenWalls(ex, view, walled);
    connectivity.connectedAtoms = census.connected;
    connectivity.backboneAtoms = census.backbone;
    connectivity.deadEndAtoms = census.deadEnd;
    connectivity.atomsWithinLength = census.withinLength;
  }
  return circuit;
}

}  // namespace meander::kernels
