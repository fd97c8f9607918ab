#include "ui/render/scene/geometry.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <bit>

#include "ui/render/scene/geometry_data.hpp"
#include "ui/render/scene/occlusion.hpp"

namespace meander::render {
namespace {

/// In units of the spacing. Thermal motion leaves a crystal's bonds a little longer than its nearest distances.
constexpr double kAutomaticRadius = 0.56;

/// Puts two zeros between each of ten bits.
std::uint64_t spreadBits(std::uint64_t bits) {
  bits = (bits | bits << 16) & 0x030000FF;
  bits = (bits | bits << 8) & 0x0300F00F;
  bits = (bits | bits << 4) & 0x030C30C3;
  return (bits | bits << 2) & 0x09249249;
}

/// Sorted; the high word is the place on a Morton curve, the low word the atom.
std::vector<std::uint64_t> curveKeys(std::span<const Vec3> positions, const Box& bounds) {
  const double side = bounds.longestSide();
  std::vector<std::uint64_t> keys(positions.size());
  tbb::parallel_for(std::size_t{0}, keys.size(), [&](std::size_t atom) {
    std::uint64_t code = 0;
    for (int k = 0; k < 3 && side > 0; ++k) {
      code |= spreadBits(static_cast<std::uint64_t>((positions[atom][k] - bounds.low[k]) / side * 1023.99)) << k;
    }
    keys[atom] = code << 32 | atom;
  });
  tbb::parallel_sort(keys.begin(), keys.end());
  return keys;
}

/// Halves the range where its keys' highest bit changes, so that each brick is one box of the curve.
void splitIntoBricks(const std::vector<std::uint64_t>& keys, std::int32_t first, std::int32_t end, std::int32_t limit,
                     std::vector<Brick>& bricks) {
  if (end - first <= limit) {
    bricks.push_back({.firstAtom = first, .atomCount = end - first});
    return;
  }
  const std::uint64_t bit = std::bit_floor(keys[first] ^ keys[end - 1]);
  const auto middle = static_cast<std::int32_t>(
      std::partition_point(keys.begin() + first, keys.begin() + end, [&](auto key) { return (key & bit) == 0; }) -
      keys.begin());
  splitIntoBricks(keys, first, middle, limit, bricks);
  splitIntoBricks(keys, middle, end, limit, bricks);
}

/// The median over a sample of the atoms, each searched within its brick.
double medianSpacing(const Geometry& geometry) {
  const auto stride = static_cast<std::int32_t>(geometry.atoms.size() / 500 + 1);
  std::vector<double> distances;
  std::int64_t slot = 0;
  for (const Brick& brick : geometry.bricks) {
    for (; slot < brick.firstAtom + brick.atomCount; slot += stride) {
      double nearest = kInfinity;
      for (const AtomRecord& other : std::span(geometry.atoms).subspan(brick.firstAtom, brick.atomCount)) {
        const Vec3 apart = other.place() - geometry.atoms[slot].place();
        if (dot(apart, apart) > 0) nearest = std::min(nearest, dot(apart, apart));
      }
      if (nearest < kInfinity) distances.push_back(std::sqrt(nearest));
    }
  }
  if (distances.empty()) return 0.25;
  const auto median = distances.begin() + std::ssize(distances) / 2;
  std::nth_element(distances.begin(), median, distances.end());
  return *median;
}

void sortAtoms(Geometry& geometry, const GeometryInput& input, const Box& fileBounds) {
  const std::vector<std::uint64_t> keys = curveKeys(input.positions, fileBounds);
  const auto count = static_cast<std::int32_t>(keys.size());
  splitIntoBricks(keys, 0, count, std::clamp(count / 1500, 256, 16384), geometry.bricks);
  geometry.atoms.resize(count);
  geometry.tags.resize(count);

  tbb::parallel_for(std::size_t{0}, geometry.bricks.size(), [&](std::size_t index) {
    Brick& brick = geometry.bricks[index];
    for (std::int32_t slot = brick.firstAtom; slot < brick.firstAtom + brick.atomCount; ++slot) {
      const auto atom = static_cast<std::int32_t>(keys[slot] & 0xFFFFFFFF);
      const Vec3 place = geometry.toScene(input.positions[atom]);
      const double radius = input.radii.empty() ? -1 : input.radii[atom] / geometry.unit;
      geometry.atoms[slot] = {tripleCast<float>(place), static_cast<float>(radius)};
      geometry.tags[slot] = {atom, input.types.empty() ? 0 : input.types[atom]};

      brick.atomBounds.add(place);
    }
    brick.bondBounds = brick.atomBounds;
  });
}

/// Within each brick. It settles the slots.
void putBuriedAtomsLast(Geometry& geometry) {
  geometry.slotOf.resize(geometry.atoms.size());
  tbb::parallel_for(std::size_t{0}, geometry.bricks.size(), [&](std::size_t index) {
    Brick& brick = geometry.bricks[index];
    std::vector<std::pair<AtomRecord, AtomTag>> buried;
    std::int32_t next = brick.firstAtom;
    const auto put = [&](AtomRecord atom, AtomTag tag) {
      geometry.atoms[next] = atom;
      geometry.tags[next] = tag;
      geometry.slotOf[tag.atom] = next++;
    };
    for (std::int32_t slot = brick.firstAtom; slot < brick.firstAtom + brick.atomCount; ++slot) {
      if (geometry.occlusion->skyAt(geometry.atoms[slot].place()) < Occlusion::kBuriedSky) {
        buried.emplace_back(geometry.atoms[slot], geometry.tags[slot]);
      } else {
        put(geometry.atoms[slot], geometry.tags[slot]);
      }
    }
    brick.exposedCount = next - brick.firstAtom;
    for (const auto& [atom, tag] : buried) put(atom, tag);
  });
}

Box boundsOf(std::span<const Vec3> positions) {
  Box bounds;
  for (const Vec3& position : positions) bounds.add(position);
  return bounds;
}

/// Once the geometry has its cell and its unit. There is at least one atom.
void placeAtoms(Geometry& geometry, const GeometryInput& input, const Box& fileBounds) {
  const Triple<Vec3> reciprocals = geometry.fileCell.reciprocals();
  for (const Vec3& position : input.positions) {
    const Vec3 local = position - geometry.fileCell.origin;
    geometry.fractionBounds.add(Vec3{dot(local, reciprocals.x), dot(local, reciprocals.y), dot(local, reciprocals.z)});
  }
  geometry.bounds = {geometry.toScene(fileBounds.low), geometry.toScene(fileBounds.high)};
  if (!input.types.empty()) {
    geometry.typeCount = std::ranges::max(input.types) + 1;
    geometry.hasType.assign(geometry.typeCount, false);
    for (const std::int32_t type : input.types) geometry.hasType[type] = true;
  }
  if (!input.radii.empty()) {
    const auto [smallest, largest] = std::ranges::minmax(input.radii);
    geometry.smallestRadius = smallest / geometry.unit;
    geometry.largestRadius = largest / geometry.unit;
  }
  sortAtoms(geometry, input, fileBounds);
  geometry.spacing = medianSpacing(geometry);
}

}  // namespace

std::shared_ptr<const Geometry> prepareGeometry(const GeometryInput& input, const Progress& progress) {
  constexpr std::string_view kStage = "Preparing the view";
  progress.report(kStage, 0);
  auto geometry = std::make_shared<Geometry>();
  const Cell& cell = input.cell;
  const Box fileBounds = boundsOf(input.positions);
  Box whole = fileBounds;
  for (const Vec3& corner : Box{{0, 0, 0}, {1, 1, 1}}.corners()) whole.add(cell.origin + cell.toCartesian(corner));
  geometry->fileCell = cell;
  geometry->unit = norm(whole.size()) / 2;
  geometry->cell = cell;
  geometry->cell.origin = geometry->toScene(cell.origin);
  for (int k = 0; k < 3; ++k) geometry->cell.vectors[k] = cell.vectors[k] / geometry->unit;
  if (input.positions.empty()) return geometry;

  placeAtoms(*geometry, input, fileBounds);
  progress.report(kStage, 0.4);
  geometry->occlusion = computeOcclusion(*geometry, nullptr, {}, progress);
  putBuriedAtomsLast(*geometry);
  progress.report(kStage, 0.7);
  sortBonds(*geometry, input.edges, progress);
  return geometry;
}

std::shared_ptr<const Geometry> prepareHost(const Geometry& sample, const GeometryInput& input,
                                            const Progress& progress) {
  if (input.positions.empty()) return nullptr;
  progress.throwIfStopped();
  auto host = std::make_shared<Geometry>(sample.fileCell, sample.unit, sample.cell);
  placeAtoms(*host, input, boundsOf(input.positions));
  // A few scattered atoms are no larger than the others.
  if (sample.atoms.size() > host->atoms.size()) host->spacing = std::min(host->spacing, sample.spacing);
  return host;
}

Vec3 Geometry::fractionsOf(const Vec3& place) const {
  return {cell.fraction(place, 0), cell.fraction(place, 1), cell.fraction(place, 2)};
}

std::size_t atomCount(const Geometry& geometry) { return geometry.atoms.size(); }

double atomSpacing(const Geometry& geometry) { return geometry.spacing * geometry.unit; }

double automaticRadius(const Geometry& geometry) { return kAutomaticRadius * atomSpacing(geometry); }

}  // namespace meander::render
