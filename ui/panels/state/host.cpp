#include "ui/panels/state/host.hpp"

#include "core/kernels/base/wrapping.hpp"

namespace meander {

bool hasHost(const StructureData& structure) {
  // Among pores, an atom that is left out is empty space.
  return (!structure.pores || structure.density() != nullptr) && !structure.image &&
         structure.positions.size() < structure.frame->atomCount();
}

std::shared_ptr<const render::Geometry> hostOf(const StructureData& structure, const render::Geometry& geometry,
                                               const Progress& progress) {
  const Frame& frame = *structure.frame;
  std::vector<bool> isNode(frame.atomCount());
  for (std::size_t node = 0; node < structure.sample->nodeCount(); ++node)
    isNode[structure.sample->atomOf(node)] = true;

  const Cell& whole = structure.uncroppedCell;
  const kernels::Lattice lattice(whole);
  const auto isCroppedOff = [&](const Vec3& position) {
    for (int axis = 0; axis < 3; ++axis) {
      if (structure.cell.vectors[axis] == whole.vectors[axis]) continue;
      const double fraction = structure.cell.fraction(position, axis);
      if (fraction < 0 || fraction > 1) return true;
    }
    return false;
  };
  std::vector<Vec3> positions;
  std::vector<std::int32_t> types;
  std::vector<double> radii;
  for (std::size_t atom = 0; atom < isNode.size(); ++atom) {
    if (isNode[atom]) continue;
    const Vec3 position = lattice.wrap(frame.positions[atom]) + whole.origin;
    if (isCroppedOff(position)) continue;
    positions.push_back(position);
    types.push_back(frame.types[atom]);
    if (!frame.radii.empty()) radii.push_back(frame.radii[atom]);
  }
  return render::prepareHost(geometry, {structure.cell, positions, types, radii}, progress);
}

}  // namespace meander
