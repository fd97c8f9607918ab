#pragma once

#include <array>

#include "core/kernels/pores/voxel_set.hpp"
#include "core/model/errors.hpp"

/// Which neighbours a voxel is linked to, and how well.
namespace meander::kernels {

/// Direction 2k + 1 is the reverse of direction 2k, and leads to a lower index.
struct Stencil {
  static constexpr int kMostDirections = 14;
  /// Of the box that a link spans; see `hasFacePath`.
  static constexpr int kMostVoxelsSpanned = 256;

  int directions = 0;
  Voxel offsets[kMostDirections]{};
  VoxelIndex strides[kMostDirections]{};  ///< The change of index, for a link that stays in the cell.
  double conductances[kMostDirections]{};

  void addPair(const GridShape& shape, Voxel offset, double conductance) {
    const int leading = offset.z != 0 ? offset.z : offset.y != 0 ? offset.y : offset.x;
    if (leading < 0) offset = -offset;
    for (const Voxel& signedOffset : {offset, -offset}) {
      offsets[directions] = signedOffset;
      strides[directions] = shape.indexOf(signedOffset);
      conductances[directions++] = conductance;
    }
  }
};

/// The six voxels that share a face.
inline Stencil faceStencil(const GridShape& shape) {
  Stencil stencil;
  for (int axis = 0; axis < 3; ++axis) stencil.addPair(shape, along(axis, 1), 1);
  return stencil;
}

inline LimitError tooSkewed() {
  return LimitError("the cell is too skewed for a grid along its vectors; give a more upright cell of that lattice");
}

/// 0 where rounding alone keeps it from that.
inline double tidyProduct(const Vec3& a, const Vec3& b) {
  return std::abs(dot(a, b)) <= 1e-12 * norm(a) * norm(b) ? 0 : dot(a, b);
}

/// Each names a pair of a superbase, then the other two.
inline constexpr int kSuperbasePairs[6][4] = {{0, 3, 1, 2}, {1, 3, 0, 2}, {2, 3, 0, 1},
                                              {0, 1, 2, 3}, {0, 2, 1, 3}, {1, 2, 0, 3}};

/// Four vectors that add up to 0, span the lattice of `vectorOf` and make no acute angle (Selling's reduction).
template <class VectorOf>
std::array<Voxel, 4> obtuseSuperbase(const VectorOf& vectorOf) {
  std::array<Voxel, 4> base{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, -1, -1}}};
  for (int changes = 0, pair = 0; pair < 6; ++pair) {
    const int* p = kSuperbasePairs[pair];
    if (tidyProduct(vectorOf(base[p[0]]), vectorOf(base[p[1]])) <= 0) continue;
    base[p[2]] += base[p[0]];
    base[p[3]] += base[p[0]];
    base[p[0]] = -base[p[0]];
    if (++changes > 1000 || norm(tripleCast<double>(base[p[2]])) > 1e4) throw tooSkewed();
    pair = -1;
  }
  return base;
}

/// For an image: links d with conductances g > 0 such that Σ g d dᵀ is the voxel's volume times the identity, so that
/// an empty cell conducts as the continuum does. On an upright grid they are the faces.
inline Stencil isotropicStencil(const Grid& grid) {
  const auto gradientOf = [&](const Voxel& a) {
    Vec3 gradient{};
    for (int k = 0; k < 3; ++k) gradient += grid.cell.reciprocal(k) * (static_cast<double>(a[k]) * grid.counts[k]);
    return gradient;
  };
  const std::array<Voxel, 4> base = obtuseSuperbase(gradientOf);
  Stencil stencil;
  for (const auto& p : kSuperbasePairs) {
    const double conductance = -tidyProduct(gradientOf(base[p[0]]), gradientOf(base[p[1]])) * grid.voxelVolume();
    if (conductance <= 0) continue;
    const Voxel offset = cross(base[p[2]], base[p[3]]);
    const double spanned = (std::abs(offset.x) + 1.0) * (std::abs(offset.y) + 1.0) * (std::abs(offset.z) + 1.0);
    if (spanned > Stencil::kMostVoxelsSpanned) throw tooSkewed();
    stencil.addPair(shapeOf(grid), offset, conductance);
  }
  return stencil;
}

/// Whether steps through faces, none of them backwards, lead from the member `from` to `from + offset` within the set.
/// A slanted link needs that, so it never passes through a wall; beside a smooth wall it always holds.
MEANDER_KERNEL inline bool hasFacePath(const VoxelSetView& set, const Voxel& from, const Voxel& offset) {
  if (!set.contains(set.shape.find(from + offset))) return false;
  const Voxel span{std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)};
  if (span.x + span.y + span.z == 1) return true;
  if ((span.x + 1) * (span.y + 1) * (span.z + 1) > Stencil::kMostVoxelsSpanned) return false;
  const Voxel sign{offset.x < 0 ? -1 : 1, offset.y < 0 ? -1 : 1, offset.z < 0 ? -1 : 1};
  const int line = span.x + 1;
  const int layer = line * (span.y + 1);
  bool reached[Stencil::kMostVoxelsSpanned];
  int k = 0;
  for (int z = 0; z <= span.z; ++z) {
    for (int y = 0; y <= span.y; ++y) {
      for (int x = 0; x <= span.x; ++x) {
        const bool entered =
            k == 0 || (x > 0 && reached[k - 1]) || (y > 0 && reached[k - line]) || (z > 0 && reached[k - layer]);
        reached[k] = entered && set.contains(set.shape.find(from + Voxel{x * sign.x, y * sign.y, z * sign.z}));
        ++k;
      }
    }
  }
  return reached[k - 1];
}

/// Bit k: the voxel has the link in direction k.
using LinkMask = std::uint16_t;
inline constexpr LinkMask kAllLinks = (1 << Stencil::kMostDirections) - 1;
/// One of its links leaves the cell, so `strides` does not hold for all.
inline constexpr LinkMask kLeavesCell = 1 << Stencil::kMostDirections;

template <class Ex>
Buffer<Ex, LinkMask> linkVoxels(Ex& ex, const VoxelSetView& set, const Stencil& stencil) {
  Buffer<Ex, LinkMask> masks(ex, set.rows);
  LinkMask* links = masks.data();
  const bool facesOnly = std::all_of(stencil.offsets, stencil.offsets + stencil.directions,
                                     [](const Voxel& offset) { return dot(offset, offset) == 1; });
  ex.forEach(
      set.rows, MEANDER_LAMBDA(int row) {
        const VoxelIndex voxel = set.voxelOf[row];
        const Voxel at = set.shape.voxelAt(voxel);
        const Voxel room = set.shape.counts - at;
        const bool plain = facesOnly && at.x > 0 && at.y > 0 && at.z > 0 && room.x > 1 && room.y > 1 && room.z > 1;
        int mask = 0;
        for (int k = 0; k < stencil.directions; ++k) {
          if (plain) {
            mask |= (set.contains(voxel + stencil.strides[k]) ? 1 : 0) << k;
          } else if (hasFacePath(set, at, stencil.offsets[k])) {
            mask |= 1 << k | (set.shape.imageOf(at + stencil.offsets[k]) == Shift{} ? 0 : kLeavesCell);
          }
        }
        links[row] = static_cast<LinkMask>(mask);
      });
  return masks;
}

/// The links for which isOpen(row, direction) holds, where they have a voxel to lead to. That must be in the set.
template <class Ex, class IsOpen>
Buffer<Ex, LinkMask> linkOpenFacets(Ex& ex, const VoxelSetView& set, const Stencil& stencil, const IsOpen& isOpen) {
  Buffer<Ex, LinkMask> masks(ex, set.rows);
  LinkMask* links = masks.data();
  ex.forEach(
      set.rows, MEANDER_LAMBDA(int row) {
        const Voxel at = set.shape.voxelAt(set.voxelOf[row]);
        int mask = 0;
        for (int k = 0; k < stencil.directions; ++k) {
          const Voxel to = at + stencil.offsets[k];
          const bool staysInside = set.shape.imageOf(to) == Shift{};
          if ((staysInside || set.shape.find(to) >= 0) && isOpen(row, k))
            mask |= 1 << k | (staysInside ? 0 : kLeavesCell);
        }
        links[row] = static_cast<LinkMask>(mask);
      });
  return masks;
}

/// A set of voxels with their links.
struct VoxelGraph {
  VoxelSetView set;
  Stencil stencil;
  const LinkMask* links;

  /// Calls visit(direction, row, image) for each link, of those that are `wanted`.
  template <class Visit>
  MEANDER_KERNEL void forLinks(int row, Visit visit, int wanted = kAllLinks) const {
    const int mask = links[row];
    const VoxelIndex voxel = set.voxelOf[row];
    for (std::uint32_t left = mask & wanted; left != 0; left &= left - 1) {
      const int k = lowestBit(left);
      if ((mask & kLeavesCell) == 0) {
        visit(k, set.rowOf(voxel + stencil.strides[k]), Shift{});
      } else {
        const Voxel to = set.shape.voxelAt(voxel) + stencil.offsets[k];
        visit(k, set.rowOf(set.shape.find(to)), set.shape.imageOf(to));
      }
    }
  }
};

}  // namespace meander::kernels
