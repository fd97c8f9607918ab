#pragma once

#include "core/kernels/network/fields.hpp"

/// A solved network's sums in layers across its axis, for the profile.
namespace meander::kernels {

struct LayerMeter {
  FieldSource source;
  Layering layering;

  MEANDER_KERNEL double heightOf(int atom) const { return source.circuit.height(atom) + source.originHeight; }

  /// Shares the atom between the two nearest layers; counting it in one would beat against a crystal's planes.
  MEANDER_KERNEL void addAtom(int atom, LayerSums* layers) const {
    const double place = (heightOf(atom) - layering.low) / layering.step - 0.5;
    for (int side = 0; side < 2; ++side) {
      const double middle = std::floor(place) + side;
      const double image = std::floor(middle / layering.count);
      if (image != 0 && !source.circuit.periodic) continue;
      LayerSums& layer = layers[static_cast<int>(middle - image * layering.count)];
      const double share = 1 - std::abs(place - middle);
      layer.atoms += share;
      if (!source.circuit.state[atom].connected) continue;
      layer.connectedAtoms += share;
      layer.potentials += share * (source.potentialOf(atom) - image);
    }
  }

  /// Between electrodes there are no planes beyond the layers, and an edge may be far longer than those are thick.
  MEANDER_KERNEL std::int64_t planesBelow(double height) const {
    const double high = layering.low + layering.step * layering.count;
    return layering.middlesBelow(source.circuit.periodic ? height : clamped(height, layering.low, high));
  }

  /// Adds the current of each of the atom's own edges, and of its links to walls, to the planes that it passes.
  MEANDER_KERNEL void addCurrents(int atom, LayerSums* layers) const {
    const CircuitView& circuit = source.circuit;
    if (!circuit.state[atom].connected) return;
    const std::int64_t from = planesBelow(heightOf(atom));
    for (const Link link : circuit.graph.links(atom)) {
      if (!GraphView::isForward(atom, link) || !circuit.keeps(atom, link)) continue;
      const std::int64_t to = planesBelow(heightOf(link.atom) + circuit.jump(link) * circuit.period);
      const double current = edgeCurrent(circuit.graph, circuit, atom, link);
      for (std::int64_t plane = std::min(from, to); plane < std::max(from, to); ++plane)
        layers[(plane % layering.count + layering.count) % layering.count].current += from > to ? current : -current;
    }
  }
};

/// Each stretch of atoms has layers of its own, and these are added up in order, so the digits repeat.
template <class Ex>
Buffer<Ex, LayerSums> sumLayers(Ex& ex, const LayerMeter& meter) {
  const int atoms = meter.source.atoms.atoms;
  const int count = meter.layering.count;
  const int stretches = std::clamp(atoms / 256, 1, Ex::kLanes > 1 ? 8192 : 256);
  const Buffer<Ex, LayerSums> parts = filled(ex, stretches * count, LayerSums{});
  LayerSums* part = parts.data();
  ex.forTasks(
      stretches, MEANDER_LAMBDA(int stretch) {
        const auto firstOf = [&](std::int64_t k) { return static_cast<int>(k * atoms / stretches); };
        LayerSums* own = part + std::int64_t{stretch} * count;
        for (int atom = firstOf(stretch), end = firstOf(stretch + 1); atom < end; ++atom) {
          meter.addAtom(atom, own);
          meter.addCurrents(atom, own);
        }
      });
  Buffer<Ex, LayerSums> layers(ex, count);
  LayerSums* whole = layers.data();
  ex.forEach(
      count, MEANDER_LAMBDA(int layer) {
        LayerSums sums;
        for (int k = layer; k < stretches * count; k += count) {
          sums = {sums.atoms + part[k].atoms, sums.connectedAtoms + part[k].connectedAtoms,
                  sums.potentials + part[k].potentials, sums.current + part[k].current};
        }
        whole[layer] = sums;
      });
  return layers;
}

}  // namespace meander::kernels
