#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "core/model/vec3.hpp"

namespace meander::render {

inline Vec3 normalised(const Vec3& vector) { return vector / norm(vector); }

/// Aligned with the axes; empty until it is given a point.
struct Box {
  static constexpr double kFar = std::numeric_limits<double>::max();

  Vec3 low{kFar, kFar, kFar};
  Vec3 high{-kFar, -kFar, -kFar};

  bool empty() const { return low.x > high.x; }
  Vec3 size() const { return high - low; }
  Vec3 centre() const { return (low + high) * 0.5; }
  double longestSide() const { return std::max({high.x - low.x, high.y - low.y, high.z - low.z}); }

  void add(const Vec3& point) {
    for (int k = 0; k < 3; ++k) {
      low[k] = std::min(low[k], point[k]);
      high[k] = std::max(high[k], point[k]);
    }
  }
  void add(const Box& other) {
    if (other.empty()) return;
    add(other.low);
    add(other.high);
  }

  Box grown(double margin) const { return {low - Vec3{margin, margin, margin}, high + Vec3{margin, margin, margin}}; }
  Box moved(const Vec3& offset) const { return {low + offset, high + offset}; }

  /// Bit k of a corner's index chooses the high side along axis k.
  std::array<Vec3, 8> corners() const {
    std::array<Vec3, 8> points{};
    for (int index = 0; index < 8; ++index) {
      for (int k = 0; k < 3; ++k) points[index][k] = (index >> k & 1) != 0 ? high[k] : low[k];
    }
    return points;
  }

  /// Half the box's extent along a unit vector.
  double reach(const Vec3& direction) const {
    return 0.5 * dot(size(), Vec3{std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
  }
};

}  // namespace meander::render
