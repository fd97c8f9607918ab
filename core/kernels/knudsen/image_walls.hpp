#pragma once

#include "core/kernels/knudsen/walker.hpp"

/// The walls of an image, whose tiles are its voxels. A staircase has up to √3 times the area of the wall that it
/// stands for, and throws walkers back where they came from. So in the voxels that are `Cut`, the wall is the zero of a
/// level that is trilinear between the voxels' corners, and positive in the pores. image_smoothing.hpp makes both.
namespace meander::kernels::knudsen {

enum class VoxelKind : std::uint8_t { Open, Solid, Outside, CutOpen, CutSolid };

/// The level in one voxel: a + b·p + c·(yz, zx, xy) + d xyz, at the place p = (x, y, z).
struct Trilinear {
  float a;
  Float3 b, c;
  float d;

  MEANDER_KERNEL float at(const Float3& p) const {
    return a + dot(b, p) + dot(c, Float3{p.y * p.z, p.z * p.x, p.x * p.y}) + d * p.x * p.y * p.z;
  }
  MEANDER_KERNEL Float3 slopesAt(const Float3& p) const {
    return {b.x + c.y * p.z + c.z * p.y + d * p.y * p.z, b.y + c.z * p.x + c.x * p.z + d * p.z * p.x,
            b.z + c.x * p.y + c.y * p.x + d * p.x * p.y};
  }
};

struct CornerLevels {
  GridShape shape;  ///< One more than the voxels along each axis, but for one that is drawn out.
  const std::int8_t* values;

  MEANDER_KERNEL Trilinear in(const Voxel& voxel) const {
    const int x = shape.counts.x > 1 ? 1 : 0;
    const int y = shape.counts.y > 1 ? shape.counts.x : 0;
    const int z = shape.counts.z > 1 ? shape.counts.x * shape.counts.y : 0;
    const std::int8_t* v = values + shape.indexOf(voxel);
    const Triple<int> b{v[x] - v[0], v[y] - v[0], v[z] - v[0]};
    const Triple<int> c{v[y + z] - v[y] - b.z, v[z + x] - v[z] - b.x, v[x + y] - v[x] - b.y};
    const int d = v[x + y + z] - v[y + z] - b.x - c.y - c.z;
    return {static_cast<float>(v[0]), tripleCast<float>(b), tripleCast<float>(c), static_cast<float>(d)};
  }
};

/// c0 + c1 t + c2 t² + c3 t³, with c0 not below 0.
struct Cubic {
  float c0, c1, c2, c3;

  MEANDER_KERNEL float at(float t) const { return c0 + t * (c1 + t * (c2 + t * c3)); }

  /// Where it first falls below 0, up to `most`; else endless. Between its turning points it is monotonic.
  MEANDER_KERNEL float firstRoot(float most) const {
    // It lies within the hull of its Bézier points.
    const float second = c0 + c1 * most * (1.0F / 3);
    const float third = second + (c1 + c2 * most) * most * (1.0F / 3);
    if (std::min(std::min(second, third), at(most)) >= 0) return kEndless;
    float early = most;
    float late = most;
    if (const float discriminant = c2 * c2 - 3 * c3 * c1; discriminant > 0) {
      const float q = -(c2 + std::copysign(std::sqrt(discriminant), c2));
      const float one = c1 / q;
      const float other = c3 != 0 ? q / (3 * c3) : most;
      early = std::min(std::max(std::min(one, other), 0.0F), most);
      late = std::min(std::max(std::max(one, other), 0.0F), most);
    }
    float low = 0;
    float high = early;
    if (at(early) >= 0) {
      const bool fallsLate = at(late) >= 0;
      if (fallsLate && at(most) >= 0) return kEndless;
      low = fallsLate ? late : early;
      high = fallsLate ? most : late;
    }
    for (int halving = 0; halving < 5; ++halving) {
      const float middle = (low + high) / 2;
      const bool isInPore = at(middle) >= 0;
      low = isInPore ? middle : low;
      high = isInPore ? high : middle;
    }
    const float above = at(low);
    return std::min(high, low + (high - low) * above / (above - at(high)));
  }
};

struct ImageWalls {
  Tiling tiling;
  const VoxelKind* kinds;
  CornerLevels levels;

  MEANDER_KERNEL VoxelKind kindOf(const Voxel& voxel) const { return kinds[tiling.shape.indexOf(voxel)]; }

  MEANDER_KERNEL WallHit firstHit(const Walker& walker, float most) const {
    WallHit hit;
    if (kindOf(walker.tile) == VoxelKind::Open) return hit;
    const Trilinear level = levels.in(walker.tile);
    const Float3& p = walker.place;
    const Float3& r = walker.rate;
    // A walker that rounding has put behind the wall counts as on it.
    const Cubic along{std::max(level.at(p), 0.0F), dot(level.slopesAt(p), r),
                      dot(level.c + p * level.d, Float3{r.y * r.z, r.z * r.x, r.x * r.y}), level.d * r.x * r.y * r.z};
    hit.length = along.firstRoot(most);
    hit.work = 2;
    if (hit.length <= most) hit.normal = tiling.gradientOf(level.slopesAt(p + r * hit.length));
    return hit;
  }

  /// The edge of a mask is no wall of the sample, so it mirrors like a face of the cell.
  MEANDER_KERNEL Entry entry(const Voxel& voxel, const Float3& place) const {
    const VoxelKind kind = kindOf(voxel);
    if (kind == VoxelKind::Open) return Entry::Open;
    if (kind == VoxelKind::Outside) return Entry::Mirror;
    return kind != VoxelKind::Solid && levels.in(voxel).at(place) >= 0 ? Entry::Open : Entry::Wall;
  }

  MEANDER_KERNEL bool mayHoldPore(VoxelIndex voxel) const {
    return kinds[voxel] != VoxelKind::Solid && kinds[voxel] != VoxelKind::Outside;
  }

  MEANDER_KERNEL bool isInPore(const Walker& walker) const { return entry(walker.tile, walker.place) == Entry::Open; }

  /// Pores that are not connected are solid here, but smoothing may leave a pocket in a corner of a solid voxel.
  MEANDER_KERNEL Verdict verdict(const Walker& walker) const {
    return kindOf(walker.tile) == VoxelKind::CutSolid ? Verdict::Unknown : Verdict::Connected;
  }
};

}  // namespace meander::kernels::knudsen
