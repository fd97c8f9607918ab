#pragma once

#include <map>

#include "core/kernels/pores/pieces.hpp"
#include "core/kernels/pores/solid.hpp"

/// The largest sphere that fits anywhere, and the largest that passes through.
///
/// Clearances at the voxels' centres miss the middle of a neck by up to half a voxel's diagonal. So they only bracket
/// the answer, and within the bracket each voxel counts with its peak. Along the way through a neck the clearance is
/// level, so the peaks are right to second order.
namespace meander::kernels {

template <class Ex>
double largestCavityRadius(Solid<Ex>& solid) {
  const double atCentres = solid.greatestClearance();
  if (!std::isfinite(atCentres)) return atCentres;
  return std::max(0.0, solid.greatestOf(solid.peaks(atCentres, kInfinity)));
}

/// Bisects on the radius. Each trial answers for all six cases, and is kept.
template <class Ex>
class NeckFinder {
 public:
  NeckFinder(Ex& ex, Solid<Ex>& solid) : ex_(ex), solid_(solid), quantum_(shortestEdge(solid.grid()) / 64) {}

  double limitingRadius(Case which) {
    const double greatest = solid_.greatestClearance();
    if (!std::isfinite(greatest)) return greatest;
    constexpr std::int64_t kBracket = 16;
    const auto quanta = [&](double length) {
      return static_cast<std::int64_t>(std::ceil(std::min(length / quantum_, 1e15)));
    };
    const std::int64_t low = lastPassing(solid_.clearances().data(), byCentres_, which, 0,
                                         std::max<std::int64_t>(quanta(greatest), 0) + 1, kBracket);
    const std::int64_t high = low + kBracket + quanta(halfDiagonal(solid_.grid()));
    const float* peaks = solid_.peaks(radiusOf(low), radiusOf(high));
    const std::int64_t found = lastPassing(peaks, byPeaks_, which, low, high, 1);
    if (found == 0) return 0;

    // The voxel that limits the way has the least peak of those that were let in, or one within a quantum of it.
    const float least = radiusOf(found);
    const auto addPeak = MEANDER_LAMBDA(int voxel, Extent& part) {
      if (peaks[voxel] >= least) part.include(peaks[voxel]);
    };
    return ex_.template reduce<Extent>(shapeOf(solid_.grid()).size(), addPeak).low;
  }

 private:
  /// By radius in quanta: bit 2 · axis + boundary says that a sphere passes.
  using Trials = std::map<std::int64_t, int>;

  static double shortestEdge(const Grid& grid) {
    double shortest = grid.voxelSize();
    for (int k = 0; k < 3; ++k) {
      if (grid.counts[k] > 1) shortest = std::min(shortest, norm(grid.step(k)));
    }
    return shortest;
  }

  float radiusOf(std::int64_t quanta) const { return static_cast<float>(static_cast<double>(quanta) * quantum_); }

  /// `low` is taken to pass and `high` not to. Trials are at round numbers, so that the cases share them.
  std::int64_t lastPassing(const float* values, Trials& trials, Case which, std::int64_t low, std::int64_t high,
                           std::int64_t precision) {
    while (high - low > precision) {
      const auto roundTo = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(low ^ (high - 1))));
      const std::int64_t middle = (high - 1) / roundTo * roundTo;
      if (!trials.contains(middle)) trials.emplace(middle, trial(values, radiusOf(middle)));
      ((trials.at(middle) >> (2 * which.axis + static_cast<int>(which.boundary)) & 1) != 0 ? low : high) = middle;
    }
    return low;
  }

  int trial(const float* values, float radius) {
    const GridShape shape = shapeOf(solid_.grid());
    const VoxelSet<Ex> set = selectVoxels(ex_, shape, AtLeast{values, radius});
    const Stencil stencil = faceStencil(shape);
    const Buffer<Ex, LinkMask> links = linkVoxels(ex_, set.view(), stencil);
    const Pieces<Ex> pieces = findPieces(ex_, VoxelGraph{set.view(), stencil, links.data()});
    int passes = 0;
    for (int k = 0; k < 6; ++k) passes |= (hasWayThrough(pieces, {k / 2, static_cast<Boundary>(k % 2)}) ? 1 : 0) << k;
    return passes;
  }

  Ex& ex_;
  Solid<Ex>& solid_;
  double quantum_;
  Trials byCentres_;
  Trials byPeaks_;
};

}  // namespace meander::kernels
