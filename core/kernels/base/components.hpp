#pragma once

#include "core/kernels/network/graph.hpp"

/// Connected components by lock-free union-find. A set's root is its lowest atom, whatever the threads' timing.
namespace meander::kernels {

/// Halves the path as it goes. An out-of-date parent is still an ancestor, so cached reads are safe.
MEANDER_KERNEL inline int findRoot(int* parent, int node) {
  for (int above = atomic::peek(parent + node); above != node; above = atomic::peek(parent + node)) {
    const int further = atomic::peek(parent + above);
    if (further != above) atomic::store(parent + node, further);
    node = further;
  }
  return node;
}

/// Puts the two roots' sets together under the one that `precedes` the other.
template <class Precedes>
MEANDER_KERNEL void unite(int* parent, int a, int b, Precedes precedes) {
  a = findRoot(parent, a);
  b = findRoot(parent, b);
  while (a != b) {
    const int upper = precedes(a, b) ? a : b;
    const int lower = upper == a ? b : a;
    const int found = atomic::compareExchange(parent + lower, lower, upper);
    if (found == lower) return;
    a = upper;
    b = findRoot(parent, found);
  }
}

/// Points every node straight at its root.
template <class Ex>
void flatten(Ex& ex, Buffer<Ex, int>& parents) {
  Buffer<Ex, int> roots(ex, parents.size());
  int* parent = parents.data();
  int* root = roots.data();
  ex.forEach(static_cast<int>(parents.size()), MEANDER_LAMBDA(int node) { root[node] = findRoot(parent, node); });
  parents = std::move(roots);
}

/// Per atom, the lowest atom that it reaches over the links that `keeps` accepts.
template <class Ex, class Keeps>
Buffer<Ex, int> findComponents(Ex& ex, const GraphView& graph, const Keeps& keeps) {
  Buffer<Ex, int> parents(ex, graph.atoms);
  int* first = parents.data();
  // Hanging each atom from its lowest neighbour needs no atomics, and leaves few sets to unite.
  ex.forEach(
      graph.atoms, MEANDER_LAMBDA(int atom) {
        int lowest = atom;
        graph.forLinks(atom, [&](const Link& link) {
          if (keeps(atom, link)) lowest = std::min(lowest, link.atom);
        });
        first[atom] = lowest;
      });
  flatten(ex, parents);
  int* parent = parents.data();
  ex.forEach(
      graph.atoms, MEANDER_LAMBDA(int atom) {
        for (const Link link : graph.links(atom)) {
          // The test that is nearly always false comes first.
          if (atomic::peek(parent + atom) != atomic::peek(parent + link.atom) && link.atom < atom &&
              keeps(atom, link)) {
            unite(parent, atom, link.atom, [](int a, int b) { return a < b; });
          }
        }
      });
  flatten(ex, parents);
  return parents;
}

}  // namespace meander::kernels
