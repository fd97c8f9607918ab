#include <tbb/parallel_for.h>

#include "ui/render/scene/geometry_data.hpp"

namespace meander::render {
namespace {

constexpr int kShiftBias = 512;

std::int32_t packShift(const Shift& shift) {
  std::int32_t packed = 0;
  for (int k = 0; k < 3; ++k) packed |= std::clamp(shift[k] + kShiftBias, 0, 1023) << 10 * k;
  return packed;
}

Shift unpackShift(std::int32_t packed) {
  return {(packed & 1023) - kShiftBias, (packed >> 10 & 1023) - kShiftBias, (packed >> 20) - kShiftBias};
}

template <class Visit>
void forEachBondRecord(const Geometry& geometry, std::span<const Edge> edges, const Progress& progress, Visit visit) {
  for (std::size_t index = 0; index < edges.size(); ++index) {
    if (index % (1 << 20) == 0) progress.throwIfStopped();
    const Edge& edge = edges[index];
    const std::int32_t from = geometry.slotOf[edge.from];
    const std::int32_t to = geometry.slotOf[edge.to];
    visit(BondRecord{from, to, packShift(edge.shift), static_cast<std::int32_t>(index)});
    if (edge.shift != Shift{}) visit(BondRecord{to, from, packShift(-edge.shift), static_cast<std::int32_t>(index)});
  }
}

void orderAndBoundBonds(Geometry& geometry, Brick& brick) {
  const auto bonds = std::span(geometry.bonds).subspan(brick.firstBond, brick.bondCount);
  std::vector<std::pair<double, BondRecord>> byLength;
  byLength.reserve(bonds.size());
  for (const BondRecord& bond : bonds) {
    const Vec3 vector = geometry.bondVector(bond);
    brick.bondBounds.add(geometry.atoms[bond.from].place() + vector);
    byLength.emplace_back(dot(vector, vector), bond);
  }
  std::sort(byLength.begin(), byLength.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  for (std::size_t index = 0; index < bonds.size(); ++index) bonds[index] = byLength[index].second;
}

}  // namespace

Vec3 Geometry::bondVector(const BondRecord& bond) const {
  return atoms[bond.to].place() + cell.offset(unpackShift(bond.shift)) - atoms[bond.from].place();
}

void sortBonds(Geometry& geometry, std::span<const Edge> edges, const Progress& progress) {
  geometry.edgeCount = edges.size();
  if (edges.empty()) return;
  std::vector<Brick>& bricks = geometry.bricks;
  std::vector<std::int32_t> brickOf(geometry.atoms.size());
  for (std::size_t index = 0; index < bricks.size(); ++index) {
    std::fill_n(brickOf.begin() + bricks[index].firstAtom, bricks[index].atomCount, static_cast<std::int32_t>(index));
  }

  std::vector<std::int64_t> next(bricks.size());
  forEachBondRecord(geometry, edges, progress, [&](const BondRecord& bond) { ++next[brickOf[bond.from]]; });
  std::int64_t total = 0;
  for (std::size_t index = 0; index < bricks.size(); ++index) {
    bricks[index].bondCount = next[index];
    bricks[index].firstBond = next[index] = total;
    total += bricks[index].bondCount;
  }
  geometry.bonds.resize(total);
  forEachBondRecord(geometry, edges, progress,
                    [&](const BondRecord& bond) { geometry.bonds[next[brickOf[bond.from]]++] = bond; });

  tbb::parallel_for(std::size_t{0}, bricks.size(), [&](std::size_t index) {
    progress.throwIfStopped();
    orderAndBoundBonds(geometry, bricks[index]);
  });
}

}  // namespace meander::render
