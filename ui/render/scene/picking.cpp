#include "ui/render/scene/picking.hpp"

#include "ui/render/scene/appearance.hpp"

namespace meander::render {
namespace {

/// The distance at which the ray enters the box; infinite if it misses.
double entryDistance(const Ray& ray, const Box& box) {
  double entry = 0;
  double exit = kInfinity;
  for (int k = 0; k < 3; ++k) {
    const double first = (box.low[k] - ray.origin[k]) / ray.direction[k];
    const double second = (box.high[k] - ray.origin[k]) / ray.direction[k];
    entry = std::max(entry, std::min(first, second));
    exit = std::min(exit, std::max(first, second));
  }
  return entry <= exit ? entry : kInfinity;
}

/// Steps through the cell and its copies by half a voxel at a time. Of walls, it gives the voxel before one.
std::optional<Hit> firstOpenVoxel(const Scene& scene, const Ray& ray) {
  const PoreShape& pores = *scene.pores;
  const Geometry& geometry = *scene.geometry;
  const Selection selection = selectionOf(scene);
  const Vec3 start = geometry.fractionsOf(ray.origin);
  const Ray inCells{start, geometry.fractionsOf(ray.origin + ray.direction) - start};
  double voxelsPerLength = 0;
  for (int k = 0; k < 3; ++k)
    voxelsPerLength = std::max(voxelsPerLength, std::abs(inCells.direction[k]) * pores.size[k]);
  const double step = 0.5 / voxelsPerLength;
  const double entry = entryDistance(inCells, {{}, tripleCast<double>(selection.copies)});
  std::optional<Hit> last;
  bool wasSliced = false;
  for (int count = 0; entry < kInfinity; ++count) {
    const double distance = entry + (count + 0.01) * step;
    Vec3 fractions = start + inCells.direction * distance;
    for (int k = 0; k < 3; ++k) {
      if (fractions[k] < 0 || fractions[k] >= selection.copies[k]) return std::nullopt;
      fractions[k] -= std::floor(fractions[k]);
    }
    const Vec3 place = ray.origin + ray.direction * distance;
    const std::size_t voxel = pores.indexOf(pores.voxelAt(fractions));
    const bool kept = selection.keeps(place);
    const bool onCut = std::exchange(wasSliced, !kept);
    if (!kept) last.reset();
    if (kept && pores.isOpen(voxel)) {
      last = Hit{static_cast<std::int32_t>(voxel), place, distance};
      if (!selection.walls || onCut) return last;
    } else if (kept && selection.walls) {
      return last;
    }
  }
  return std::nullopt;
}

std::optional<Hit> firstSliceVoxel(const Scene& scene, const Ray& ray) {
  const ImageSlices& slices = *scene.slices;
  const Vec3 start = scene.geometry->fractionsOf(ray.origin);
  const Vec3 direction = scene.geometry->fractionsOf(ray.origin + ray.direction) - start;
  std::optional<Hit> nearest;
  for (int axis = 0; axis < 3; ++axis) {
    const double distance = (slices.fraction(axis) - start[axis]) / direction[axis];
    if (!slices.shows(axis) || !(distance > 0 && distance < (nearest ? nearest->distance : kInfinity))) continue;
    const Vec3 fractions = start + direction * distance;
    if (std::min({fractions.x, fractions.y, fractions.z}) < 0 || std::max({fractions.x, fractions.y, fractions.z}) >= 1)
      continue;
    Triple<int> voxel{};
    for (int k = 0; k < 3; ++k) voxel[k] = static_cast<int>(fractions[k] * slices.size[k]);
    if (qAlpha(slices.pictures[axis].pixel(voxel[(axis + 1) % 3], voxel[(axis + 2) % 3])) == 0) continue;
    const std::int64_t index = Grid{{}, slices.size}.indexOf(voxel);
    nearest = Hit{static_cast<std::int32_t>(index), ray.origin + ray.direction * distance, distance};
  }
  return nearest;
}

}  // namespace

std::optional<Hit> castRay(const Scene& scene, const Ray& ray) {
  if (scene.slices) return firstSliceVoxel(scene, ray);
  if (scene.pores) return firstOpenVoxel(scene, ray);
  const Geometry& geometry = *scene.geometry;
  const Selection selection = selectionOf(scene);
  const Sizes sizes(scene);
  const double leastRadius = scene.style.showBonds && !geometry.bonds.empty() ? sizes.bond : 0;
  Hit nearest{-1, {}, kInfinity};
  for (const Vec3& offset : selection.copyOffsets(geometry.cell)) {
    for (const Brick& brick : geometry.bricks) {
      const Box box = brick.atomBounds.moved(offset).grown(std::max(sizes.largestAtom, leastRadius));
      if (entryDistance(ray, box) >= nearest.distance) continue;
      for (std::int32_t slot = brick.firstAtom; slot < brick.firstAtom + brick.atomCount; ++slot) {
        const Vec3 centre = geometry.atoms[slot].place() + offset;
        const double radius = std::max(sizes.of(geometry.atoms[slot], geometry.tags[slot]), leastRadius);
        const double along = dot(centre - ray.origin, ray.direction);
        const Vec3 aside = centre - ray.origin - ray.direction * along;
        const double halfChordSquared = radius * radius - dot(aside, aside);
        if (halfChordSquared <= 0 || along < radius) continue;
        const double distance = along - std::sqrt(halfChordSquared);
        if (distance < nearest.distance && selection.keeps(centre) && selection.shows(geometry.tags[slot])) {
          nearest = {geometry.tags[slot].atom, centre, distance};
        }
      }
    }
  }
  return nearest.atom < 0 ? std::nullopt : std::optional(nearest);
}

Vec3 clearDirection(const Scene& scene, const Vec3& place, double distance, const Vec3& preferred) {
  constexpr int kCandidates = 48;
  constexpr double kGoldenAngle = 2.39996;
  const double spacing = scene.geometry->spacing;
  // How far in front of the place the first atom lies, over rays around it; turning away costs a little too.
  const auto cost = [&](const Vec3& direction) {
    const Vec3 aside = normalised(cross(direction, std::abs(direction.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    double hidden = 0;
    for (const double degrees : {0, 72, 144, 216, 288}) {
      const Vec3 origin = place - direction * distance + rotatedAbout(aside, direction, degrees) * (2 * spacing);
      if (const auto hit = castRay(scene, {origin, direction})) hidden += std::max(distance - hit->distance, 0.0) / 5;
    }
    return hidden + 2 * spacing * (1 - dot(direction, preferred));
  };
  Vec3 best = preferred;
  double least = cost(preferred);
  for (int index = 0; index < kCandidates; ++index) {
    const double z = 0.85 * (1 - (2.0 * index + 1) / kCandidates);
    const double ring = std::sqrt(1 - z * z);
    const Vec3 direction{ring * std::cos(index * kGoldenAngle), ring * std::sin(index * kGoldenAngle), z};
    if (const double candidate = cost(direction); candidate < least) {
      least = candidate;
      best = direction;
    }
  }
  return best;
}

}  // namespace meander::render
