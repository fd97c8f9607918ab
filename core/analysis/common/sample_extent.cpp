#include "core/analysis/common/sample_extent.hpp"

#include <algorithm>
#include <vector>

#include "core/kernels/base/reductions.hpp"

namespace meander {
namespace {

/// Of atoms that fill a box with these extents evenly. A flat side does not count.
double spacingInBox(const Vec3& widths, std::size_t atoms) {
  const double widest = std::max({widths.x, widths.y, widths.z});
  double volume = 1;
  int dimensions = 0;
  for (int k = 0; k < 3; ++k) {
    if (widths[k] <= kFlatness * widest) continue;
    volume *= widths[k];
    ++dimensions;
  }
  return dimensions > 0 ? std::pow(volume / static_cast<double>(atoms), 1.0 / dimensions) : 0;
}

double widestGap(std::vector<double>& depths) {
  std::ranges::sort(depths);
  double widest = 0;
  for (std::size_t k = 1; k < depths.size(); ++k) widest = std::max(widest, depths[k] - depths[k - 1]);
  return widest;
}

}  // namespace

Cell widenedByHalfALayer(Cell cell, const FaceFlags& faces, std::span<const Vec3> positions) {
  if (faces == FaceFlags{} || positions.empty()) return cell;
  const Triple<Vec3> normals{cell.normal(0), cell.normal(1), cell.normal(2)};
  const Vec3 origin = cell.origin;
  Triple<kernels::Extent> heights;
  for (const Vec3& position : positions) {
    for (int k = 0; k < 3; ++k) heights[k].include(dot(position - origin, normals[k]));
  }
  Vec3 widths{};
  for (int k = 0; k < 3; ++k) widths[k] = cell.periodic[k] ? cell.thickness(k) : heights[k].high - heights[k].low;
  // Deep enough to hold a whole period of a layered crystal such as MoS₂.
  const double searchDepth = 2.5 * spacingInBox(widths, positions.size());

  for (int k = 0; k < 3; ++k) {
    if (cell.periodic[k]) continue;
    const kernels::Extent extent = heights[k];
    std::array<std::vector<double>, 2> depths;
    for (const Vec3& position : positions) {
      const double height = dot(position - origin, normals[k]);
      if (faces[k][0] && height - extent.low <= searchDepth) depths[0].push_back(height - extent.low);
      if (faces[k][1] && extent.high - height <= searchDepth) depths[1].push_back(extent.high - height);
    }
    const double thickness = cell.thickness(k);
    const double low = faces[k][0] ? std::min(0.0, extent.low - widestGap(depths[0]) / 2) : 0;
    const double high = faces[k][1] ? std::max(thickness, extent.high + widestGap(depths[1]) / 2) : thickness;
    cell.origin += cell.vectors[k] * (low / thickness);
    cell.vectors[k] = cell.vectors[k] * ((high - low) / thickness);
  }
  return cell;
}

}  // namespace meander
