#pragma once

#include <bit>
#include <numeric>

#include "core/kernels/network/wrapped_atoms.hpp"

/// Finds the spheres nearest a point, periodic images included. A tree of boxes costs the same in a pore of any width,
/// where a cell list would search ever more empty bins.
namespace meander::kernels {

struct Sphere {
  Vec3 centre;  ///< Wrapped, and relative to the cell's origin.
  double radius;
};

/// Around the centres of some spheres.
struct SphereBox {
  Vec3 low{kInfinity, kInfinity, kInfinity};
  Vec3 high{-kInfinity, -kInfinity, -kInfinity};
  double radius = 0;  ///< The greatest.

  MEANDER_HD void merge(const SphereBox& other) {
    for (int k = 0; k < 3; ++k) {
      low[k] = std::min(low[k], other.low[k]);
      high[k] = std::max(high[k], other.high[k]);
    }
    radius = std::max(radius, other.radius);
  }

  MEANDER_HD double squaredDistance(const Vec3& point) const {
    Vec3 outside{};
    for (int k = 0; k < 3; ++k) outside[k] = std::max(0.0, std::max(low[k] - point[k], point[k] - high[k]));
    return dot(outside, outside);
  }

  /// Whether a surface in it may lie within `range` of a point that is so far from the box.
  MEANDER_HD bool mayReach(double squared, double range) const {
    const double reach = range + radius;
    return reach > 0 && squared < reach * reach;
  }
};

struct SphereTreeView {
  static constexpr int kLeafSize = 4;

  Lattice lattice;
  int count;
  int firstLeaf;  ///< Node 1 is the root, and node k holds nodes 2k and 2k + 1.
  const Sphere* spheres;
  const SphereBox* boxes;

  /// Calls visit(centre − point, radius) for each sphere whose surface may lie within `range` of the point, nearer ones
  /// first. `visit` may shorten the range. Of a sphere's images it sees at least the nearest to each place within
  /// `spread` of the point.
  template <class Visit>
  MEANDER_KERNEL void search(const Vec3& point, double spread, const double& range, Visit visit) const {
    if (count == 0) return;
    searchImage(point, range, visit);
    const Cell& cell = lattice.cell;
    const double reach = range + boxes[1].radius;
    const Vec3 fractions = lattice.fractions(point);
    Shift low{};
    Shift high{};
    for (int k = 0; k < 3; ++k) {
      if (!cell.periodic[k]) continue;
      // A nearest image lies in the Wigner-Seitz cell, however far the range goes.
      double nearest = spread * norm(lattice.reciprocal[k]);
      for (int j = 0; j < 3; ++j) {
        const double edge = norm(cell.vectors[j]);
        nearest +=
            std::abs(dot(lattice.reciprocal[k], lattice.reciprocal[j])) * edge * (cell.periodic[j] ? edge / 2 : reach);
      }
      const double cells = std::min(nearest, reach * norm(lattice.reciprocal[k])) + 2 * kTie;
      low[k] = static_cast<int>(std::floor(fractions[k] - cells));
      high[k] = static_cast<int>(std::floor(fractions[k] + cells));
    }
    for (Shift image = low; image.z <= high.z; ++image.z) {
      for (image.y = low.y; image.y <= high.y; ++image.y) {
        for (image.x = low.x; image.x <= high.x; ++image.x) {
          if (image != Shift{}) searchImage(point - cell.offset(image), range, visit);
        }
      }
    }
  }

  /// The distance from the point to the nearest surface, or `most` if that is less; negative inside a sphere. Sets
  /// `nearest` to that sphere, with its centre relative to the point.
  MEANDER_KERNEL double clearanceAt(const Vec3& point, double most, Sphere& nearest) const {
    search(point, 0, most, [&](const Vec3& toCentre, double radius) {
      if (most + radius <= 0 || dot(toCentre, toCentre) > (most + radius) * (most + radius)) return;
      const double clearance = norm(toCentre) - radius;
      if (clearance >= most) return;
      most = clearance;
      nearest = {toCentre, radius};
    });
    return most;
  }

  template <class Visit>
  MEANDER_KERNEL void searchImage(const Vec3& point, const double& range, Visit& visit) const {
    // The way goes down through the nearer child. Bit k of `pending` tells that the sibling k levels up is still to
    // come.
    int node = 1;
    std::uint32_t pending = 0;
    for (double squared = boxes[1].squaredDistance(point);;) {
      const bool isInReach = boxes[node].mayReach(squared, range);
      if (isInReach && node < firstLeaf) {
        const int child = 2 * node;
        const double left = boxes[child].squaredDistance(point);
        const double right = boxes[child + 1].squaredDistance(point);
        node = left < right ? child : child + 1;
        squared = std::min(left, right);
        pending = pending << 1 | (boxes[node ^ 1].mayReach(std::max(left, right), range) ? 1 : 0);
        continue;
      }
      if (isInReach) {
        const int first = (node - firstLeaf) * kLeafSize;
        for (int k = first; k < std::min(count, first + kLeafSize); ++k)
          visit(spheres[k].centre - point, spheres[k].radius);
      }
      if (pending == 0) return;
      const int up = lowestBit(pending);
      node = node >> up ^ 1;
      pending = pending >> up ^ 1;
      squared = boxes[node].squaredDistance(point);
    }
  }
};

template <class Ex>
struct SphereTree {
  Buffer<Ex, Sphere> spheres;
  Buffer<Ex, SphereBox> boxes;
  SphereTreeView view;
  double leastRadius = 0;
  double meanRadius = 0;
};

/// The place on a Hilbert curve (Skilling 2004). Any stretch of it is compact, so the tree's boxes hardly overlap.
MEANDER_KERNEL inline Word hilbertKey(Triple<std::uint32_t> place, int bits) {
  // From the coarsest bit down, the finer ones are mirrored or swapped into the frame of the octant.
  for (int level = bits - 1; level > 0; --level) {
    const std::uint32_t finer = (1U << level) - 1;
    for (int k = 0; k < 3; ++k) {
      const bool isMirrored = (place[k] >> level & 1) != 0;
      const std::uint32_t swapped = isMirrored ? 0 : (place.x ^ place[k]) & finer;
      place[k] ^= swapped;
      place.x ^= isMirrored ? finer : swapped;
    }
  }
  // The interleaved bits are the Gray code of the key.
  Word key = 0;
  for (int bit = 0; bit < 3 * bits; ++bit) key |= Word{place[2 - bit % 3] >> bit / 3 & 1} << bit;
  for (int shift = 1; shift < 3 * bits; shift *= 2) key ^= key >> shift;
  return key;
}

/// Orders the spheres along that curve.
template <class Ex>
Buffer<Ex, Sphere> sortSpheres(Ex& ex, const Cell& cell, std::span<const Vec3> positions,
                               std::span<const double> radii) {
  constexpr int kBits = 16;
  const int count = static_cast<int>(positions.size());
  if (count == 0) return {};
  const WrappedAtoms<Ex> atoms = wrapAtoms(ex, cell, positions);
  const Buffer<Ex, double> allRadii = upload(ex, radii);
  const Buffer<Ex, Sphere> unsorted(ex, count);
  const Vec3* position = atoms.positions.data();
  const double* radius = allRadii.data();
  Sphere* sphere = unsorted.data();
  const auto bounds = ex.template reduce<SphereBox>(
      count, MEANDER_LAMBDA(int k, SphereBox& part) {
        sphere[k] = {position[k], radius[k]};
        part.merge({sphere[k].centre, sphere[k].centre, 0});
      });
  const double extent = norm(bounds.high - bounds.low);
  const double scale = extent > 0 ? ((1 << kBits) - 1) / extent : 0;
  Buffer<Ex, Word> keys(ex, count);
  Buffer<Ex, int> order(ex, count);
  Word* key = keys.data();
  int* source = order.data();
  ex.forEach(
      count, MEANDER_LAMBDA(int k) {
        key[k] = hilbertKey(tripleCast<std::uint32_t>((sphere[k].centre - bounds.low) * scale), kBits);
        source[k] = k;
      });
  ex.sortByKey(keys, order, 3 * kBits);
  return gather(ex, unsorted, order);
}

template <class Ex>
SphereTree<Ex> buildSphereTree(Ex& ex, const Cell& cell, std::span<const Vec3> positions,
                               std::span<const double> radii) {
  constexpr int kLeafSize = SphereTreeView::kLeafSize;
  const Lattice lattice(cell);
  const int count = static_cast<int>(positions.size());
  const int leaves = static_cast<int>(std::bit_ceil((positions.size() + kLeafSize - 1) / kLeafSize));
  Buffer<Ex, Sphere> spheres = sortSpheres(ex, cell, positions, radii);
  Buffer<Ex, SphereBox> boxes(ex, 2 * static_cast<std::size_t>(leaves));
  const Sphere* sphere = spheres.data();
  SphereBox* box = boxes.data();
  ex.forEach(
      leaves, MEANDER_LAMBDA(int leaf) {
        SphereBox own;
        for (int k = leaf * kLeafSize; k < std::min(count, (leaf + 1) * kLeafSize); ++k) {
          own.merge({sphere[k].centre, sphere[k].centre, sphere[k].radius});
        }
        box[leaves + leaf] = own;
      });
  for (int first = leaves / 2; first > 0; first /= 2) {
    ex.forEach(
        first, MEANDER_LAMBDA(int k) {
          const std::size_t node = first + k;
          box[node] = box[2 * node];
          box[node].merge(box[2 * node + 1]);
        });
  }
  const double least = count > 0 ? *std::min_element(radii.begin(), radii.end()) : 0;
  const double mean = count > 0 ? std::accumulate(radii.begin(), radii.end(), 0.0) / count : 0;
  return {std::move(spheres), std::move(boxes), {lattice, count, leaves, sphere, box}, least, mean};
}

}  // namespace meander::kernels
