#include "ui/document/results.hpp"

#include <algorithm>

namespace meander {

bool OptionalResults::sameDetails(OptionalResults other) const {
  other.edges = edges;
  other.field = field;
  other.atomValues = atomValues;
  other.clearances = clearances;
  return other == *this;
}

OptionalResults OptionalResults::duringDrag(std::size_t atoms) const {
  constexpr std::size_t kMostAtomsInFull = 200'000;
  if (atoms <= kMostAtomsInFull) return *this;
  OptionalResults fewer = *this;
  fewer.edges = false;
  fewer.preview = !atomValues;
  return fewer;
}

void StructureData::keepPositions(std::vector<Vec3> wrapped) {
  const auto kept = std::make_shared<const std::vector<Vec3>>(std::move(wrapped));
  positions = *kept;
  positionsOwner = kept;
}

bool StructureData::fulfils(const OptionalResults& optionalResults) const {
  if (pores) return !optionalResults.clearances || density() != nullptr || !pores->solid->clearances.empty();
  return !joined ||
         ((hasEdges || !optionalResults.wantsEdges(positions.size())) && (!preview || optionalResults.preview));
}

bool SolutionData::fulfils(const OptionalResults& optionalResults) const {
  if (structure->pores) return structure->fulfils(optionalResults) && fields.contains(optionalResults.voxelField());
  return structure->fulfils(optionalResults) && (!preview || optionalResults.preview) &&
         fields.contains(optionalResults.field);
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
