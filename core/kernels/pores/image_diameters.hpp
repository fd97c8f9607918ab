#pragma once

#include "core/kernels/pores/passage_trials.hpp"
#include "core/kernels/pores/solid.hpp"

/// The largest sphere that fits anywhere in an image, and the largest that passes through.
///
/// Clearances at the voxels' centres miss the middle of a neck by up to half a voxel's diagonal. So they only bracket
/// the answer, and within the bracket each voxel counts with its peak. Along the way through a neck the clearance is
/// level, so the peaks are right to second order.
namespace meander::kernels {

template <class Ex>
double imageCavityRadius(Solid<Ex>& solid) {
  const double atCentres = solid.greatestClearance();
  if (!std::isfinite(atCentres)) return atCentres;
  return std::max(0.0, solid.greatestOf(solid.peaks()));
}

template <class Ex>
class ImageNecks {
 public:
  ImageNecks(Ex& ex, Solid<Ex>& solid) : ex_(ex), solid_(solid), quantum_(shortestEdge(solid.grid()) / 64) {}

  double limitingRadius(Case which) {
    const double greatest = solid_.greatestClearance();
    if (!std::isfinite(greatest)) return greatest;
    constexpr std::int64_t kBracket = 16;
    const auto quanta = [&](double length) {
      return static_cast<std::int64_t>(std::ceil(std::min(length / quantum_, 1e15)));
    };
    const std::int64_t low = byCentres_.lastPassing(
        which, 0, std::max<std::int64_t>(quanta(greatest), 0) + 1, kBracket,
        [&](std::int64_t radius) { return trial(solid_.clearances().data(), radiusOf(radius)); });
    const std::int64_t high = low + kBracket + quanta(halfDiagonal(solid_.grid()));
    const float* peaks = solid_.peaks().data();
    const std::int64_t found =
        byPeaks_.lastPassing(which, low, high, 1, [&](std::int64_t radius) { return trial(peaks, radiusOf(radius)); });
    if (found == 0) return 0;

    // The voxel that limits the way has the least peak of those that were let in, or one within a quantum of it.
    const float least = radiusOf(found);
    const auto addPeak = MEANDER_LAMBDA(int row, Extent& part) {
      if (peaks[row] >= least) part.include(peaks[row]);
    };
    return ex_.template reduce<Extent>(solid_.image().rows, addPeak).low;
  }

 private:
  static double shortestEdge(const Grid& grid) {
    double shortest = grid.voxelSize();
    for (int k = 0; k < 3; ++k) {
      if (grid.counts[k] > 1) shortest = std::min(shortest, norm(grid.step(k)));
    }
    return shortest;
  }

  float radiusOf(std::int64_t quanta) const { return static_cast<float>(static_cast<double>(quanta) * quantum_); }

  int trial(const float* values, float radius) {
    const GridShape shape = shapeOf(solid_.grid());
    const VoxelSet<Ex> set = selectRows(ex_, solid_.image(), AtLeast{values, radius});
    const Stencil stencil = faceStencil(shape);
    const Buffer<Ex, LinkMask> links = linkVoxels(ex_, set.view(), stencil);
    return casesThatPass(findPieces(ex_, VoxelGraph{set.view(), stencil, links.data()}, AlwaysOpen{}));
  }

  Ex& ex_;
  Solid<Ex>& solid_;
  double quantum_;
  PassageTrials byCentres_;
  PassageTrials byPeaks_;
};

}  // namespace meander::kernels
