#include "ui/document/results.hpp"

#include <algorithm>

namespace meander {

bool Wishes::sameDetails(Wishes other) const {
  other.edges = edges;
  other.field = field;
  other.atomValues = atomValues;
  return other == *this;
}

Wishes Wishes::duringDrag(std::size_t atoms) const {
  constexpr std::size_t kMostAtomsInFull = 200'000;
  if (atoms <= kMostAtomsInFull) return *this;
  Wishes fewer = *this;
  fewer.edges = false;
  fewer.preview = !atomValues;
  return fewer;
}

void StructureData::keepPositions(std::vector<Vec3> wrapped) {
  const auto kept = std::make_shared<const std::vector<Vec3>>(std::move(wrapped));
  positions = *kept;
  positionsOwner = kept;
}

bool StructureData::fulfils(const Wishes& wishes) const {
  return !joined || ((hasEdges || !wishes.wantsEdges(positions.size())) && (!preview || wishes.preview));
}

bool SolutionData::fulfils(const Wishes& wishes) const {
  if (structure->pores) return fields.contains(wishes.voxelField());
  return structure->fulfils(wishes) && (!preview || wishes.preview) && fields.contains(wishes.field);
}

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
