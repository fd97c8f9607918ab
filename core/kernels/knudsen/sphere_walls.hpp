#pragma once

#include "core/kernels/knudsen/connected_pores.hpp"
#include "core/kernels/knudsen/walker.hpp"
#include "core/kernels/pores/sphere_tree.hpp"

/// The spheres themselves as walls, grown by the probe. Each tile lists those that reach into it. In a section they are
/// discs, which walkers meet as cylinders.
namespace meander::kernels::knudsen {

struct alignas(16) TileBall {
  Float3 centre;  ///< From the tile's centre.
  float radiusSquared;
};

struct SphereWalls {
  Tiling tiling;
  const std::int64_t* firstBall;  ///< Per tile, and one more.
  const TileBall* balls;
  ConnectedPores pores;
  Grid grid;  ///< That of `pores` and `clearance`.
  const float* clearance;
  double probe;

  MEANDER_KERNEL Float3 fromCentre(const Float3& place) const {
    return tiling.toCartesian(place - Float3{0.5F, 0.5F, 0.5F});
  }

  /// Only a ball that the walker approaches can stop it. So it leaves the wall that it stands on, and where rounding
  /// has put it inside another ball, it goes no deeper.
  MEANDER_KERNEL WallHit firstHit(const Walker& walker, float most) const {
    const VoxelIndex tile = tiling.shape.indexOf(walker.tile);
    const std::int64_t first = firstBall[tile];
    const int count = static_cast<int>(firstBall[tile + 1] - first);
    WallHit hit;
    if (count == 0) return hit;
    hit.work = 1 + count / 4;
    const Float3 point = fromCentre(walker.place);
    const Float3 velocity = tiling.toCartesian(walker.rate);
    const float a = dot(velocity, velocity);
    const float overA = 1 / std::max(a, 1e-30F);
    for (int k = 0; k < count; ++k) {
      // |velocity t − toCentre|² = r², or a t² − 2 b t + c = 0.
      const TileBall ball = balls[first + k];
      const Float3 toCentre = ball.centre - point;
      const float b = dot(velocity, toCentre);
      const float c = dot(toCentre, toCentre) - ball.radiusSquared;
      const float nearest = b * overA < most ? b * overA : most;
      if (std::min(b, nearest * (2 * b - a * nearest) - c) <= 0) continue;
      const float length = std::min(most, std::max(c, 0.0F) / (b + std::sqrt(std::max(b * b - a * c, 0.0F))));
      hit.length = most = length;
      hit.normal = velocity * length - toCentre;
    }
    return hit;
  }

  MEANDER_KERNEL Entry entry(const Voxel&, const Float3&) const { return Entry::Open; }

  MEANDER_KERNEL bool mayHoldPore(VoxelIndex tile) const {
    return firstBall[tile + 1] - firstBall[tile] != 1 || balls[firstBall[tile]].radiusSquared < kEndless;
  }

  MEANDER_KERNEL bool isInPore(const Walker& walker) const {
    const VoxelIndex tile = tiling.shape.indexOf(walker.tile);
    const Float3 point = fromCentre(walker.place);
    for (std::int64_t k = firstBall[tile]; k < firstBall[tile + 1]; ++k) {
      const Float3 toCentre = balls[k].centre - point;
      if (dot(toCentre, toCentre) < balls[k].radiusSquared) return false;
    }
    return true;
  }

  /// A voxel may hold slivers of several pores. It speaks for a walker only in the empty ball around its centre.
  MEANDER_KERNEL Verdict verdict(const Walker& walker) const {
    const Vec3 fractions = tiling.fractionsOf(walker);
    const Voxel at = pores.voxelAt(fractions);
    const VoxelIndex voxel = pores.set.shape.indexOf(at);
    if (norm(grid.cell.toCartesian(fractions) - centreOf(grid, at)) > clearance[voxel] - probe) return Verdict::Unknown;
    return pores.contains(voxel) ? Verdict::Connected : Verdict::Isolated;
  }
};

struct BallFinder {
  SphereTreeView tree;
  Grid tiles;
  Tiling tiling;
  Float3 up;  ///< Normal to a section; else 0.
  double probe;
  double reach;  ///< From a tile's centre to its farthest corner.

  /// False only if a plane parts the ball from the tile.
  MEANDER_KERNEL bool touchesTile(const TileBall& ball) const {
    Float3 inside{};
    for (int k = 0; k < 3; ++k) inside[k] = std::min(std::max(dot(ball.centre, tiling.gradients[k]), -0.5F), 0.5F);
    const Float3 away = ball.centre - tiling.toCartesian(inside);
    float gap = dot(away, ball.centre);
    for (int k = 0; k < 3; ++k) gap -= std::abs(dot(away, tiling.edges[k])) / 2;
    return dot(away, away) < 1e-6F || gap <= 0 || gap * gap <= (1.001F * ball.radiusSquared + 1e-4F) * dot(away, away);
  }

  /// A tile that lies within one sphere gets one endless ball.
  template <class Visit>
  MEANDER_KERNEL void forBalls(int tile, Visit visit) const {
    const Vec3 centre = centreOf(tiles, tiling.shape.voxelAt(tile));
    const double buried = probe - 1.01 * reach;
    Sphere nearest{};
    if (tree.clearanceAt(centre, buried, nearest) < buried) {
      visit(TileBall{{}, kEndless});
      return;
    }
    tree.search(centre, reach, probe + reach, [&](const Vec3& toCentre, double radius) {
      const Float3 there = tripleCast<float>(toCentre / tiling.unit);
      const auto grown = static_cast<float>((radius + probe) / tiling.unit);
      const float height = dot(there, up);
      const TileBall ball{there - up * height, grown * grown - height * height};
      if (ball.radiusSquared > 0 && touchesTile(ball)) visit(ball);
    });
  }
};

/// About four tiles to a sphere: smaller ones take more steps, and larger ones have longer lists.
inline Grid tilesAmongSpheres(const Grid& grid, int spheres) {
  constexpr double kMostTiles = 1 << 23;
  const double wanted = std::clamp(4.0 * spheres, 64.0, kMostTiles);
  const Cell& cell = grid.cell;
  const double edge = isSection(grid) ? std::sqrt(cell.faceArea(2) / wanted) : std::cbrt(cell.volume() / wanted);
  Grid tiles{cell, {1, 1, 1}};
  for (int k = 0; k < (isSection(grid) ? 2 : 3); ++k) {
    const double room = 2 * kMostTiles / static_cast<double>(tiles.voxelCount());
    tiles.counts[k] = static_cast<int>(std::clamp(std::round(cell.thickness(k) / edge), 1.0, std::max(room, 1.0)));
  }
  return tiles;
}

template <class Ex>
struct SphereWallStore {
  Buffer<Ex, std::int64_t> firstBall;
  Buffer<Ex, TileBall> balls;
  SphereWalls view;
};

template <class Ex>
SphereWallStore<Ex> buildSphereWalls(Ex& ex, const SphereTreeView& tree, const Grid& grid, const float* clearance,
                                     double probe, const ConnectedPores& pores, Case which) {
  const Grid tiles = tilesAmongSpheres(grid, tree.count);
  const Tiling tiling = tilingOf(tiles, {false, false, isSection(grid)}, which);
  double reach = 0;
  for (const float y : {-0.5F, 0.5F}) {
    for (const float z : {-0.5F, 0.5F})
      reach = std::max(reach, norm(tripleCast<double>(tiling.toCartesian({0.5F, y, z}))) * tiling.unit * 1.001);
  }
  const Float3 up = isSection(grid) ? tripleCast<float>(grid.cell.normal(2)) : Float3{};
  const BallFinder finder{tree, tiles, tiling, up, probe, reach};

  const int count = launchSize(tiling.shape);
  Buffer<Ex, std::int64_t> offsets(ex, count + 1);
  std::int64_t* first = offsets.data();
  ex.forEach(
      count, MEANDER_LAMBDA(int tile) {
        std::int64_t found = 0;
        finder.forBalls(tile, [&](const TileBall&) { ++found; });
        first[tile] = found;
      });
  Buffer<Ex, TileBall> lists(ex, countsToOffsets(ex, offsets));
  TileBall* balls = lists.data();
  ex.forEach(
      count, MEANDER_LAMBDA(int tile) {
        std::int64_t next = first[tile];
        finder.forBalls(tile, [&](const TileBall& ball) { balls[next++] = ball; });
      });
  return {std::move(offsets), std::move(lists), {tiling, first, balls, pores, grid, clearance, probe}};
}

}  // namespace meander::kernels::knudsen
