#include "core/analysis/runs/visits.hpp"

#include <algorithm>

namespace meander {

double meanEdge(const Grid& grid) {
  return grid.counts.z == 1 ? std::sqrt(grid.cell.faceArea(2)) : std::cbrt(grid.cell.volume());
}

Grid coarsened(const Grid& grid, double voxel) {
  Grid coarse = grid;
  for (int k = 0; k < 3; ++k) {
    const double wanted = std::round(norm(grid.cell.vectors[k]) / voxel);
    coarse.counts[k] = static_cast<int>(std::clamp(wanted, 1.0, static_cast<double>(grid.counts[k])));
  }
  return coarse;
}

Visits::Visits(const Sample& first, double spacing) {
  constexpr double kVoxelsPerSpacing = 16;
  constexpr double kFewestVoxels = 1 << 20;
  constexpr double kMostVoxels = 1 << 25;
  constexpr int kLongestEdge = 4096;
  const bool isFlat = first.mayBeFlat();
  const Grid finest{first.cell(), {kLongestEdge, kLongestEdge, isFlat ? 1 : kLongestEdge}};
  // In a skewed cell, voxels with these edges are smaller than cubes.
  const Triple<Vec3>& vectors = first.cell().vectors;
  const double box = norm(vectors.x) * norm(vectors.y) * (isFlat ? 1 : norm(vectors.z));
  const auto voxelFor = [&](double total) { return std::pow(box / total, isFlat ? 0.5 : 1.0 / 3); };
  const double wanted = std::min(spacing / kVoxelsPerSpacing, voxelFor(kFewestVoxels));
  isAsFineAsWanted_ = wanted >= voxelFor(kMostVoxels);
  first_ = coarsened(finest, std::max(wanted, voxelFor(kMostVoxels)));
  for (auto& counts : counts_) counts.resize(first_.voxelCount());
}

void Visits::add(const Sample& sample, const Vec3& drift, int half) {
  Vec3 offsets{};
  Triple<Vec3> gradients{};
  for (int k = 0; k < 3; ++k) {
    const Cell& cell = first_.cell.periodic[k] ? sample.cell() : first_.cell;
    gradients[k] = cell.reciprocal(k);
    offsets[k] = dot(cell.origin + drift, gradients[k]);
    vectorSums_[k] += cell.vectors[k];
  }
  ++frames_[half];
  for (const Vec3& position : sample.positions()) {
    Triple<int> voxel{};
    bool isInside = true;
    for (int k = 0; k < 3 && isInside; ++k) {
      double fraction = dot(position, gradients[k]) - offsets[k];
      if (first_.cell.periodic[k] || first_.counts[k] == 1) fraction -= std::floor(fraction);
      isInside = fraction >= 0 && fraction <= 1;
      if (isInside) voxel[k] = std::min(static_cast<int>(fraction * first_.counts[k]), first_.counts[k] - 1);
    }
    if (isInside) ++counts_[half][first_.indexOf(voxel)];
  }
}

Grid Visits::grid() const {
  Grid grid = first_;
  for (int k = 0; k < 3; ++k) grid.cell.vectors[k] = vectorSums_[k] / (frames_[0] + frames_[1]);
  // The slightest skew doubles each voxel's links. A relaxed or averaged cell has one that changes no result.
  constexpr double kSlightSkew = 1e-4;
  Triple<Vec3>& vectors = grid.cell.vectors;
  for (const auto& [earlier, later] : {std::pair{0, 1}, {0, 2}, {1, 2}}) {
    const Vec3 unit = vectors[earlier] / norm(vectors[earlier]);
    const double along = dot(vectors[later], unit);
    if (std::abs(along) < kSlightSkew * norm(vectors[later])) vectors[later] = vectors[later] - unit * along;
  }
  return grid;
}

}  // namespace meander
