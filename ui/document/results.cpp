#include "ui/document/results.hpp"

#include <algorithm>

namespace meander {

SolvedField::SolvedField(std::shared_ptr<const FieldSnapshot> frozen)
    : snapshot(std::move(frozen)), values(snapshot->size()) {
  snapshot->copyTo(values);
}

std::vector<Neighbour> neighboursOf(std::int32_t node, std::span<const Edge> edges, const StructureData& structure) {
  std::vector<Neighbour> neighbours;
  for (const Edge& edge : edges) {
    if (edge.from != node && edge.to != node) continue;
    const double length =
        norm(structure.positions[edge.to] + structure.cell.offset(edge.shift) - structure.positions[edge.from]);
    // An edge to the atom's own image leaves it both ways.
    if (edge.from == node) neighbours.push_back({edge.to, length});
    if (edge.to == node) neighbours.push_back({edge.from, length});
  }
  std::ranges::stable_sort(neighbours, {}, &Neighbour::distance);
  return neighbours;
}

}  // namespace meander
