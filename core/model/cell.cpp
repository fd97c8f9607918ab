#include "core/model/cell.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "core/model/errors.hpp"

namespace meander {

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

Cell boundingCell(std::span<const Vec3> positions) {
  Vec3 low = positions.empty() ? Vec3{} : positions.front();
  Vec3 high = low;
  for (const Vec3& position : positions) {
    for (int k = 0; k < 3; ++k) {
      low[k] = std::min(low[k], position[k]);
      high[k] = std::max(high[k], position[k]);
    }
  }
  Cell cell{.origin = low};
  for (int k = 0; k < 3; ++k) {
    const bool flat = high[k] == low[k];
    cell.vectors[k][k] = flat ? 1 : high[k] - low[k];
    if (flat) cell.origin[k] -= 0.5;
  }
  return cell;
}

}  // namespace meander
