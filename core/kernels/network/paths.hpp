#pragma once

#include "core/kernels/base/flood.hpp"
#include "core/kernels/network/circuit.hpp"

/// Shortest paths and steepest descents between the electrodes.
namespace meander::kernels {

/// Per atom, the bits of its shortest distance from the bottom, along paths that end on the first top atom; infinite
/// where there is none. The front advances by `stride` a round, so that few atoms are reached twice. The result is the
/// fixed point of the relaxation, whatever the order.
template <class Ex>
Buffer<Ex, Word> findDistances(Ex& ex, const CircuitView& circuit, double stride, double shortestEdge) {
  const GraphView graph = circuit.graph;
  Buffer<Ex, Word> distances(ex, graph.atoms);
  const Buffer<Ex, int> queuedForRound(ex, graph.atoms);
  Word* distance = distances.data();
  int* queued = queuedForRound.data();
  flood<Ex::kLanes>(
      ex, graph.atoms,
      MEANDER_LAMBDA(int atom) {
        const bool bottom = circuit.state[atom].role == Role::Bottom;
        distance[atom] = toBits(bottom ? 0.0 : double{kInfinity});
        queued[atom] = 0;
        return bottom;
      },
      MEANDER_LAMBDA(int atom, int lane, int round, const Frontier& next) {
        const auto enqueue = [&](int other) {
          if (atomic::raise(queued + other, round + 1) <= round) next.push(other);
        };
        const double own = fromBits(atomic::load(distance + atom));
        if (own > (round + 1) * stride) {
          if (lane == 0) enqueue(atom);
          return;
        }
        const Word nearest = toBits(own + shortestEdge);
        const auto relax = [&](const Link& link) {
          if (atomic::peek(distance + link.atom) <= nearest || !circuit.keeps(atom, link)) return;
          const Word reached = toBits(own + norm(graph.vector(atom, link)));
          if (reached < atomic::lower(distance + link.atom, reached) && circuit.state[link.atom].role != Role::Top) {
            enqueue(link.atom);
          }
        };
        graph.forLinks(atom, relax, lane, Ex::kLanes);
      },
      ExpectLinks{graph.offsets, graph.targets});
  return distances;
}

/// One edge of a path. `atom` is -1 where the path ends.
struct Step {
  int atom = -1;
  Vec3 vector{};
};

MEANDER_KERNEL inline Step steepestStep(const CircuitView& circuit, int atom) {
  Step best;
  if (!circuit.state[atom].connected || circuit.state[atom].role == Role::Bottom) return best;
  double steepest = 0;
  for (const Link link : circuit.graph.links(atom)) {
    const double drop = -circuit.rise(atom, link);
    if (drop <= 0 || !circuit.keeps(atom, link)) continue;
    const Vec3 d = circuit.graph.vector(atom, link);
    const double slope = drop / norm(d);
    if (slope > steepest) {
      steepest = slope;
      best = {link.atom, d};
    }
  }
  return best;
}

/// Towards the bottom. A step to a coincident atom is taken only if there is no other, so that no two point at each
/// other.
MEANDER_KERNEL inline Step shortestStep(const CircuitView& circuit, const Word* distance, int atom) {
  Step best;
  if (circuit.state[atom].role == Role::Bottom || distance[atom] == toBits(kInfinity)) return best;
  for (const Link link : circuit.graph.links(atom)) {
    if (link.atom == atom || circuit.state[link.atom].role == Role::Top || !circuit.keeps(atom, link)) continue;
    const Vec3 d = circuit.graph.vector(atom, link);
    if (toBits(fromBits(distance[link.atom]) + norm(d)) != distance[atom]) continue;
    best = {link.atom, d};
    if (distance[link.atom] < distance[atom]) break;
  }
  return best;
}

}  // namespace meander::kernels
