#include "core/model/cell.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "core/model/errors.hpp"

namespace meander {
namespace {

struct Bounds {
  Vec3 low;
  Vec3 high;

  explicit Bounds(std::span<const Vec3> positions) : low(positions.empty() ? Vec3{} : positions.front()), high(low) {
    for (const Vec3& position : positions) {
      for (int k = 0; k < 3; ++k) {
        low[k] = std::min(low[k], position[k]);
        high[k] = std::max(high[k], position[k]);
      }
    }
  }

  bool isFlat(int axis) const {
    // Against the second extent, so that one far atom does not flatten the rest.
    std::array extents{high.x - low.x, high.y - low.y, high.z - low.z};
    std::ranges::sort(extents);
    return high[axis] - low[axis] <= kFlatness * extents[1];
  }
};

}  // namespace

Triple<Vec3> cellVectors(const CellParameters& parameters) {
  const auto [a, b, c, alpha, beta, gamma] = parameters;
  const auto cosine = [](double degrees) { return degrees == 90 ? 0.0 : std::cos(degrees * std::numbers::pi / 180); };
  const double sinGamma = std::sqrt(1 - cosine(gamma) * cosine(gamma));
  const double cy = (cosine(alpha) - cosine(beta) * cosine(gamma)) / sinGamma;
  const double czSquared = 1 - cosine(beta) * cosine(beta) - cy * cy;
  const Cell cell{.vectors = {{a, 0, 0},
                              {b * cosine(gamma), b * sinGamma, 0},
                              {c * cosine(beta), c * cy, c * std::sqrt(czSquared)}}};
  if (!(std::min({a, b, c, alpha, beta, gamma}) > 0 && std::max({alpha, beta, gamma}) < 180 && czSquared > 1e-12 &&
        isProper(cell))) {
    throw InputError(fmt::format("no cell has the lengths and angles {}", fmt::join(parameters, ", ")));
  }
  return cell.vectors;
}

bool isFlat(std::span<const Vec3> positions, int axis) { return Bounds(positions).isFlat(axis); }

Cell boundingCell(std::span<const Vec3> positions) {
  const Bounds bounds(positions);
  Cell cell{.origin = bounds.low};
  for (int k = 0; k < 3; ++k) {
    cell.vectors[k][k] = bounds.isFlat(k) ? 1 : bounds.high[k] - bounds.low[k];
    if (bounds.isFlat(k)) cell.origin[k] -= 0.5;
  }
  return cell;
}

}  // namespace meander
