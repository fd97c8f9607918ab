#pragma once

#include "core/kernels/base/symmetric3.hpp"
#include "core/kernels/network/measures.hpp"

/// Per-atom and per-edge results, in the input's numbering.
namespace meander::kernels {

/// The least-squares fit of Δφ ≈ ∇φ·d over an atom's edges.
MEANDER_KERNEL inline Vec3 gradientAt(const CircuitView& circuit, int atom) {
  Triple<Vec3> moments{};
  Vec3 rises{};
  for (const Link link : circuit.graph.links(atom)) {
    if (!circuit.keeps(atom, link)) continue;
    const Vec3 d = circuit.graph.vector(atom, link);
    moments += {d * d.x, d * d.y, d * d.z};
    rises += d * circuit.rise(atom, link);
  }
  return solveMinimumNorm(moments, rises);
}

struct FieldValue {
  double scalar = kNoValue;
  Vec3 vector{kNoValue, kNoValue, kNoValue};
};

struct FieldSource {
  CircuitView circuit;
  Field field;
  bool posed;
  double originHeight;
  const int* inputIndex;
  const Word* distance;  ///< Null in a periodic cell.
  GraphView atoms;       ///< The circuit's graph without its walls.
  const Role* touching;  ///< Between walls, as in WalledGraph. Else null.

  MEANDER_KERNEL static FieldValue ofVector(const Vec3& vector) { return {norm(vector), vector}; }

  MEANDER_KERNEL Role roleOf(int atom) const {
    return touching != nullptr && touching[atom] != Role::Floating ? touching[atom] : circuit.state[atom].role;
  }

  /// Between electrodes the true value lies from 0 to 1; a dead end on one would else show the solver's last digit.
  MEANDER_KERNEL double potentialOf(int atom) const {
    return circuit.periodic ? circuit.potential[atom] : clamped(circuit.potential[atom], 0, 1);
  }

  /// Into the edges between atoms, so at a wall it is what the wall supplies.
  MEANDER_KERNEL double outflow(int atom) const {
    CircuitView withoutWalls = circuit;
    withoutWalls.graph = atoms;
    return flowAt(withoutWalls, atom).outflow;
  }

  MEANDER_KERNEL FieldValue at(int atom) const {
    const AtomState state = circuit.state[atom];
    if (field == Field::Height) return {circuit.height(atom) + originHeight};
    if (field == Field::Role) return {static_cast<double>(roleOf(atom))};
    if (!posed) return {};
    if (field == Field::Distance) {
      return distance != nullptr && fromBits(distance[atom]) < kInfinity ? FieldValue{fromBits(distance[atom])}
                                                                         : FieldValue{};
    }
    if (!state.connected) return {};
    if (field == Field::Potential) return {potentialOf(atom)};
    if (field == Field::Gradient) return ofVector(gradientAt(circuit, atom));
    return ofVector(flowAt(circuit, atom).flux);
  }
};

template <class Ex>
Buffer<Ex, double> fieldValues(Ex& ex, const FieldSource& source) {
  const std::size_t components = componentCount(source.field);
  Buffer<Ex, double> values(ex, components * source.atoms.atoms);
  double* all = values.data();
  ex.forEach(
      source.atoms.atoms, MEANDER_LAMBDA(int atom) {
        const FieldValue value = source.at(atom);
        double* own = all + components * source.inputIndex[atom];
        for (std::size_t k = 0; k < components; ++k)
          own[k] = components == 1 ? value.scalar : value.vector[static_cast<int>(k)];
      });
  return values;
}

template <class Ex>
Buffer<Ex, float> fieldScalars(Ex& ex, const FieldSource& source) {
  Buffer<Ex, float> values(ex, source.atoms.atoms);
  float* all = values.data();
  ex.forEach(
      source.atoms.atoms,
      MEANDER_LAMBDA(int atom) { all[source.inputIndex[atom]] = static_cast<float>(source.at(atom).scalar); });
  return values;
}

template <class Ex>
Buffer<Ex, double> networkFieldValues(Ex& ex, const Graph<Ex>& source, const int* clusterOf, NetworkField field) {
  const GraphView graph = source.view();
  const int* inputIndex = source.inputIndex.data();
  const std::size_t components = componentCount(field);
  Buffer<Ex, double> values(ex, components * graph.atoms);
  double* all = values.data();
  ex.forEach(
      graph.atoms, MEANDER_LAMBDA(int atom) {
        double* own = all + components * inputIndex[atom];
        if (field == NetworkField::Position) {
          for (int k = 0; k < 3; ++k) own[k] = graph.positions[atom][k] + graph.cell.origin[k];
        } else {
          *own = static_cast<double>(field == NetworkField::Cluster ? clusterOf[atom]
                                                                    : graph.offsets[atom + 1] - graph.offsets[atom]);
        }
      });
  return values;
}

/// describe(atom, link) for each edge, in the same order on every call. `isChosen`, unless null, limits it to the edges
/// of some atoms.
template <class T, class Ex, class Describe>
Buffer<Ex, T> perEdge(Ex& ex, const GraphView& graph, const Describe& describe, const bool* isChosen = nullptr) {
  const Buffer<Ex, std::int64_t> offsets(ex, graph.atoms + 1);
  std::int64_t* first = offsets.data();
  ex.forEach(
      graph.atoms, MEANDER_LAMBDA(int atom) {
        std::int64_t count = 0;
        if (isChosen == nullptr || isChosen[atom]) {
          for (const Link link : graph.links(atom)) count += GraphView::isForward(atom, link) ? 1 : 0;
        }
        first[atom] = count;
      });
  Buffer<Ex, T> values(ex, countsToOffsets(ex, offsets));
  T* all = values.data();
  ex.forEach(
      graph.atoms, MEANDER_LAMBDA(int atom) {
        std::int64_t edge = first[atom];
        if (edge == first[atom + 1]) return;
        for (const Link link : graph.links(atom)) {
          if (GraphView::isForward(atom, link)) all[edge++] = describe(atom, link);
        }
      });
  return values;
}

template <class Ex>
Buffer<Ex, Edge> listEdges(Ex& ex, const Graph<Ex>& source) {
  const GraphView graph = source.view();
  const int* inputIndex = source.inputIndex.data();
  return perEdge<Edge>(
      ex, graph, MEANDER_LAMBDA(int atom, const Link& link) {
        return Edge{inputIndex[atom], inputIndex[link.atom], link.shift, graph.conductance(link)};
      });
}

/// Along the link; NaN where it is cut or not connected.
MEANDER_KERNEL inline double edgeCurrent(const GraphView& graph, const CircuitView& circuit, int atom,
                                         const Link& link) {
  const bool carries = circuit.state[atom].connected && circuit.keeps(atom, link);
  return carries ? -graph.conductance(link) * circuit.rise(atom, link) : double{kNoValue};
}

template <class Ex>
Buffer<Ex, double> listCurrents(Ex& ex, const GraphView& graph, const CircuitView& circuit) {
  return perEdge<double>(
      ex, graph, MEANDER_LAMBDA(int atom, const Link& link) { return edgeCurrent(graph, circuit, atom, link); });
}

}  // namespace meander::kernels
