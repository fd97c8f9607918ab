#pragma once

#include "core/kernels/pores/facet.hpp"
#include "core/kernels/pores/near_spheres.hpp"

namespace meander::kernels {

/// What spheres leave open of a facet. They cut its plane in discs, so the open part is bounded by edges and by arcs
/// that curve into it. Every piece of it thus has a vertex: a corner, or a crossing of a circle with an edge or a
/// circle.
class FacetOpening {
 public:
  /// With each sphere's radius increased by `growth`.
  MEANDER_KERNEL FacetOpening(const Facet& facet, const NearSpheres& near, float growth) : facet_(facet) {
    for (int k = 0; k < near.count && !isCovered_; ++k) {
      const Float3 d = near.balls[k].centre - facet.centre;
      const float grown = near.balls[k].radius + growth;
      const float height = std::abs(dot(d, facet.normal));
      if (height >= grown) continue;
      const float squared = (grown - height) * (grown + height);
      const Disc disc{dot(d, facet.axisU), dot(d, facet.axisV), squared, squared - 6e-7F * grown * grown};
      if (std::sqrt(disc.squaredDistanceTo(0, 0)) >= std::sqrt(squared) + facet.radius) continue;
      isCovered_ = true;
      for (int c = 0; c < facet.corners; ++c) isCovered_ = isCovered_ && disc.holds(facet.u[c], facet.v[c]);
      discs_[count_++] = disc;
    }
  }

  /// Sets `point` to some open point, from the voxel's centre. False if there is none.
  MEANDER_KERNEL bool findPoint(Float3& point) const {
    bool found = false;
    forOpenVertices([&](float u, float v) {
      point = facet_.centre + facet_.axisU * u + facet_.axisV * v;
      found = true;
      return false;
    });
    return found;
  }

  /// The open area over the whole. It is above 0 for the least opening, so that no way is missed.
  MEANDER_KERNEL float share() const {
    if (isCovered_ || count_ == 0) return isCovered_ ? 0 : 1;
    // The open length of a line across is smooth between the heights of the vertices and of the discs' tips.
    float heights[kMostHeights];
    int count = 0;
    const auto addHeight = [&](float, float v) {
      // With no room left, the lowest and the highest stay.
      if (count == kMostHeights) {
        for (int k = kMostHeights / 2; k + 1 < count; ++k) heights[k] = heights[k + 1];
        --count;
      }
      int k = count++;
      for (; k > 0 && heights[k - 1] > v; --k) heights[k] = heights[k - 1];
      heights[k] = v;
      return true;
    };
    forOpenVertices(addHeight);
    if (count == 0) return 0;
    for (int k = 0; k < 2 * count_; ++k) {
      const Disc& disc = discs_[k / 2];
      const float tip = disc.v + (k % 2 == 0 ? 1.0F : -1.0F) * std::sqrt(disc.squaredRadius);
      if (isInside(disc.u, tip) && isExposed(disc.u, tip, k / 2, k / 2)) addHeight(disc.u, tip);
    }
    float area = 0;
    for (int k = 1; k < count; ++k) {
      // Gauss's rule of three points.
      const float half = (heights[k] - heights[k - 1]) / 2;
      if (half < 1e-6F * facet_.area) continue;
      const float middle = heights[k] - half;
      const float aside = 0.7745967F * half;
      area += half * (8 * openLength(middle) + 5 * (openLength(middle - aside) + openLength(middle + aside))) / 9;
    }
    constexpr float kLeastShare = 1e-6F;
    return std::min(1.0F, std::max(area / facet_.area, float{kLeastShare}));
  }

 private:
  static constexpr int kMostHeights = 20;

  struct Disc {
    float u, v;
    float squaredRadius;
    float surelyInside;  ///< Less the rounding, so that a vertex where three circles meet stays open.

    MEANDER_KERNEL float squaredDistanceTo(float atU, float atV) const {
      return (atU - u) * (atU - u) + (atV - v) * (atV - v);
    }
    MEANDER_KERNEL bool holds(float atU, float atV) const { return squaredDistanceTo(atU, atV) < surelyInside; }
  };

  MEANDER_KERNEL int after(int corner) const { return corner + 1 < facet_.corners ? corner + 1 : 0; }

  MEANDER_KERNEL bool isInside(float u, float v) const {
    for (int c = 0; c < facet_.corners; ++c) {
      const int n = after(c);
      if ((facet_.u[n] - facet_.u[c]) * (v - facet_.v[c]) < (facet_.v[n] - facet_.v[c]) * (u - facet_.u[c]))
        return false;
    }
    return true;
  }

  /// The point lies on the circles of the two discs that are named.
  MEANDER_KERNEL bool isExposed(float u, float v, int first, int second) const {
    for (int k = 0; k < count_; ++k) {
      if (k != first && k != second && discs_[k].holds(u, v)) return false;
    }
    return true;
  }

  /// Calls visit(u, v) for as long as that returns true.
  template <class Visit>
  MEANDER_KERNEL void forOpenVertices(Visit visit) const {
    if (isCovered_) return;
    for (int c = 0; c < facet_.corners; ++c) {
      const float u = facet_.u[c];
      const float v = facet_.v[c];
      if (isExposed(u, v, -1, -1) && !visit(u, v)) return;
      const float du = facet_.u[after(c)] - u;
      const float dv = facet_.v[after(c)] - v;
      const float perSquaredLength = 1 / (du * du + dv * dv);
      for (int k = 0; k < count_; ++k) {
        const Disc& disc = discs_[k];
        const float across = (disc.u - u) * dv - (disc.v - v) * du;
        const float spare = disc.squaredRadius - across * across * perSquaredLength;
        if (!(spare > 0)) continue;
        const float nearest = ((disc.u - u) * du + (disc.v - v) * dv) * perSquaredLength;
        const float halfChord = std::sqrt(spare * perSquaredLength);
        for (int side = 0; side < 2; ++side) {
          const float t = side == 0 ? nearest - halfChord : nearest + halfChord;
          if (t >= 0 && t <= 1 && isExposed(u + t * du, v + t * dv, k, k) && !visit(u + t * du, v + t * dv)) return;
        }
      }
    }
    for (int k = 1; k < count_; ++k) {
      for (int j = 0; j < k; ++j) {
        const Disc& a = discs_[j];
        const float du = discs_[k].u - a.u;
        const float dv = discs_[k].v - a.v;
        const float squared = du * du + dv * dv;
        // The two crossings lie `along` of the way from one centre to the other, and `aside` of that distance off it.
        const float along = 0.5F + (a.squaredRadius - discs_[k].squaredRadius) / (2 * squared);
        const float spare = a.squaredRadius / squared - along * along;
        if (!(spare > 0)) continue;
        for (int side = 0; side < 2; ++side) {
          const float aside = side == 0 ? std::sqrt(spare) : -std::sqrt(spare);
          const float u = a.u + along * du - aside * dv;
          const float v = a.v + along * dv + aside * du;
          if (isInside(u, v) && isExposed(u, v, j, k) && !visit(u, v)) return;
        }
      }
    }
  }

  MEANDER_KERNEL float openLength(float v) const {
    float low = facet_.radius;
    float high = -facet_.radius;
    for (int c = 0; c < facet_.corners; ++c) {
      const int n = after(c);
      if ((facet_.v[c] <= v) == (facet_.v[n] <= v)) continue;
      const float u = facet_.u[c] + (facet_.u[n] - facet_.u[c]) * (v - facet_.v[c]) / (facet_.v[n] - facet_.v[c]);
      low = std::min(low, u);
      high = std::max(high, u);
    }
    struct Chord {
      float from, to;
    };
    Chord chords[NearSpheres::kMost];
    int count = 0;
    for (int k = 0; k < count_; ++k) {
      const Disc& disc = discs_[k];
      const float spare = disc.squaredRadius - (v - disc.v) * (v - disc.v);
      if (spare <= 0) continue;
      const Chord chord{disc.u - std::sqrt(spare), disc.u + std::sqrt(spare)};
      int place = count++;
      for (; place > 0 && chords[place - 1].from > chord.from; --place) chords[place] = chords[place - 1];
      chords[place] = chord;
    }
    float open = 0;
    for (int k = 0; k < count && low < high; ++k) {
      open += std::max(0.0F, std::min(chords[k].from, high) - low);
      low = std::max(low, chords[k].to);
    }
    return open + std::max(0.0F, high - low);
  }

  const Facet& facet_;
  Disc discs_[NearSpheres::kMost];
  int count_ = 0;
  bool isCovered_ = false;  ///< By one disc alone.
};

}  // namespace meander::kernels
