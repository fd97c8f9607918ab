#pragma once

#include <limits>

#include "core/kernels/knudsen/random.hpp"
#include "core/kernels/pores/voxel_set.hpp"

/// A molecule's flight through a cell that is cut into equal tiles. Its place is kept within its tile, and lengths are
/// in `Tiling::unit`, so single precision serves in a cell of any size. `Walls` is SphereWalls or ImageWalls:
///
///   firstHit(walker, most)   the first wall in the walker's tile, within that length
///   entry(tile, place)       what a walker meets that would enter the tile there
///   mayHoldPore(tile)        false only if it is all solid
///   isInPore(walker)
///   verdict(walker)          whether the pore that it is in is a connected one
namespace meander::kernels::knudsen {

inline constexpr float kEndless = std::numeric_limits<float>::infinity();

/// A place that a walker has been at, clear of the walls.
struct Refuge {
  Voxel tile;
  Float3 place;
  float sense;
  double travel;
};

struct Walker {
  Voxel tile;
  Float3 place;       ///< In the tile, from 0 to 1 along each edge.
  Float3 direction;   ///< Cartesian, of length 1.
  Float3 rate;        ///< The change of `place` per length flown.
  Float3 pace;        ///< 1 over the rate; endless where that is 0.
  float toCollision;  ///< In mean free paths.
  float sense;        ///< −1 in a mirror image of the cell along the axis, else 1.
  double travel;      ///< The coordinate along the axis, through the cell's images.
  Refuge refuge;
  int pinches;  ///< Wall hits in a row after next to no flight.
  Random random;
  std::int64_t wallHits;
  std::int64_t work;
};

struct WallHit {
  float length = kEndless;
  Float3 normal{};  ///< Into the pore; of any length.
  int work = 0;
};

enum class Entry { Open, Wall, Mirror };
enum class Verdict { Unknown, Connected, Isolated };
enum class Event { None, Wall, Collision, Mirror, Wrap };

struct Step {
  float length;
  Event event;
};

/// A face of the cell that is not periodic is a mirror, so the sample goes on as its own image and gains no wall. So
/// are the electrodes: by symmetry their planes are level surfaces of the mirrored sample's potential.
struct Tiling {
  GridShape shape;
  Triple<Float3> edges;      ///< Of a tile.
  Triple<Float3> gradients;  ///< Of a place's coordinates; 0 along an axis that the sample is drawn out along.
  Float3 normal;             ///< Of the faces that the axis crosses.
  int axis;
  double unit;

  MEANDER_HD Float3 toCartesian(const Float3& place) const {
    return edges.x * place.x + edges.y * place.y + edges.z * place.z;
  }
  MEANDER_KERNEL Float3 gradientOf(const Float3& slopes) const {
    return gradients.x * slopes.x + gradients.y * slopes.y + gradients.z * slopes.z;
  }
  MEANDER_KERNEL Vec3 fractionsOf(const Walker& walker) const {
    const Vec3 tiles = tripleCast<double>(walker.tile) + tripleCast<double>(walker.place);
    return {tiles.x / shape.counts.x, tiles.y / shape.counts.y, tiles.z / shape.counts.z};
  }
  MEANDER_KERNEL static float paceOf(float rate) { return std::abs(rate) > 1e-30F ? 1 / rate : kEndless; }
  MEANDER_KERNEL void turn(Walker& walker, const Float3& direction) const {
    walker.direction = direction;
    walker.rate = {dot(direction, gradients.x), dot(direction, gradients.y), dot(direction, gradients.z)};
    walker.pace = {paceOf(walker.rate.x), paceOf(walker.rate.y), paceOf(walker.rate.z)};
  }
};

/// Along an axis that `isDrawnOut`, the sample is the same everywhere, and walkers keep to the middle of its one tile.
inline Tiling tilingOf(const Grid& tiles, const Triple<bool>& isDrawnOut, Case which) {
  Tiling tiling{shapeOf(tiles),   {}, {}, tripleCast<float>(tiles.cell.normal(which.axis)), which.axis,
                tiles.voxelSize()};
  if (which.boundary == Boundary::Electrodes) tiling.shape.periodic[which.axis] = false;
  for (int k = 0; k < 3; ++k) {
    if (isDrawnOut[k]) continue;
    tiling.edges[k] = tripleCast<float>(tiles.step(k) / tiling.unit);
    tiling.gradients[k] = tripleCast<float>(voxelGradients(tiles)[k] * tiling.unit);
  }
  return tiling;
}

MEANDER_KERNEL inline float lengthToFace(float place, float pace) {
  if (pace == kEndless) return kEndless;
  const float length = (std::copysign(0.5F, pace) + 0.5F - place) * pace;
  return length > 0 ? length : 0;
}

/// For a walker on a face of its tile, across axis K. At a wall, `normal` is set.
template <int K, class Walls>
MEANDER_KERNEL Event crossFace(const Walls& walls, Walker& walker, Float3& normal) {
  const Tiling& tiling = walls.tiling;
  const bool rises = walker.rate[K] > 0;
  walker.place[K] = rises ? 1 : 0;
  Voxel tile = walker.tile;
  Float3 place = walker.place;
  tile[K] += rises ? 1 : -1;
  place[K] = rises ? 0 : 1;
  const bool leaves = tile[K] < 0 || tile[K] >= tiling.shape.counts[K];
  if (leaves) tile[K] = rises ? 0 : tiling.shape.counts[K] - 1;
  const bool isCellMirror = leaves && !tiling.shape.periodic[K];
  const Entry entry = isCellMirror ? Entry::Mirror : walls.entry(tile, place);
  if (entry == Entry::Open) {
    walker.tile = tile;
    walker.place = place;
    return leaves ? Event::Wrap : Event::None;
  }
  const Float3 gradient = tiling.gradients[K];
  if (entry == Entry::Wall) {
    normal = rises ? -gradient : gradient;
    return Event::Wall;
  }
  tiling.turn(walker, walker.direction - gradient * (2 * walker.rate[K] / dot(gradient, gradient)));
  if (isCellMirror && K == tiling.axis) walker.sense = -walker.sense;
  return Event::Mirror;
}

/// In the tip of a crease, rounding can put a walker behind a wall and keep it there. It then goes back to the middle
/// of its last fair step, which is where it would have come out.
MEANDER_KERNEL inline void escapeCrease(Walker& walker) {
  constexpr int kMostPinches = 32;
  if (++walker.pinches < kMostPinches) return;
  walker.tile = walker.refuge.tile;
  walker.place = walker.refuge.place;
  walker.sense = walker.refuge.sense;
  walker.travel = walker.refuge.travel;
  walker.pinches = 0;
}

/// Flies to the next wall, collision or face of the tile, but no farther than `most`, and turns as that demands.
template <class Walls>
MEANDER_KERNEL Step takeStep(const Walls& walls, Walker& walker, float most, float meanFreePath) {
  constexpr float kFairStep = 2e-3F;
  constexpr float kPinchedStep = 1e-4F;
  const Tiling& tiling = walls.tiling;
  const Float3 toFace{lengthToFace(walker.place.x, walker.pace.x), lengthToFace(walker.place.y, walker.pace.y),
                      lengthToFace(walker.place.z, walker.pace.z)};
  const float toCollision = walker.toCollision * meanFreePath;
  const float free = std::min(std::min(std::min(toFace.x, toFace.y), toFace.z), std::min(most, toCollision));
  WallHit hit = walls.firstHit(walker, free);
  const float length = std::min(free, hit.length);
  const float advance = walker.sense * dot(walker.direction, tiling.normal) * length;
  if (length > kFairStep)
    walker.refuge = {walker.tile, walker.place + walker.rate * (length / 2), walker.sense, walker.travel + advance / 2};
  if (length > kPinchedStep) walker.pinches = 0;
  walker.place += walker.rate * length;
  walker.travel += advance;
  walker.work += 1 + hit.work;

  Event event = Event::None;
  if (hit.length <= free) {
    event = Event::Wall;
  } else if (length == toCollision) {
    event = Event::Collision;
  } else if (length == toFace.x) {
    event = crossFace<0>(walls, walker, hit.normal);
  } else if (length == toFace.y) {
    event = crossFace<1>(walls, walker, hit.normal);
  } else if (length == toFace.z) {
    event = crossFace<2>(walls, walker, hit.normal);
  }

  if (event == Event::Collision) {
    tiling.turn(walker, walker.random.direction());
    walker.toCollision = walker.random.exponential();
    walker.work += 2;
  } else if (meanFreePath < kEndless) {
    walker.toCollision = std::max(walker.toCollision - length / meanFreePath, 1e-20F);
  }
  if (event == Event::Wall) {
    const bool hasNormal = dot(hit.normal, hit.normal) > 1e-20F;
    tiling.turn(walker, walker.random.directionFromWall(hasNormal ? normalised(hit.normal) : -walker.direction));
    ++walker.wallHits;
    walker.work += 2;
    escapeCrease(walker);
  }
  return {length, event};
}

}  // namespace meander::kernels::knudsen
