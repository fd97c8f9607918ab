#pragma once

#include "core/kernels/base/teams.hpp"
#include "core/kernels/pores/open_shares.hpp"
#include "core/kernels/pores/passage_trials.hpp"

/// The largest sphere that passes between the others. The straight ways between voxel centres give a lower bound, and
/// with it a bracket. Within the bracket, a link's width is the greatest clearance on its facet, or the radius of the
/// narrowest window of three spheres that it passes. The neck is such a window, so its radius comes out exact.
namespace meander::kernels {

/// Measures the widths of a voxel's six links, each from the voxel's centre to the facet.
struct WidthMeter {
  SpheresOnGrid solid;
  double low;  ///< A facet that cannot reach this width gets none.

  /// The greatest clearance on the facet, in voxel sizes. Bisection finds it among the spheres at hand; if another one
  /// is nearer to that point, it joins them, and the search goes on below that value.
  MEANDER_KERNEL float peakOf(const Facet& facet, const Vec3& middle, NearSpheres& near) const {
    constexpr float kPrecision = 2e-4F;
    const auto least = static_cast<float>(low / solid.voxelSize);
    float high = kInfinity;
    for (int k = 0; k < near.count; ++k) {
      const Float3 d = near.balls[k].centre - facet.centre;
      high = std::min(high, std::sqrt(dot(d, d)) - near.balls[k].radius + facet.radius);
    }
    while (true) {
      Float3 point{};
      if (high < least || !FacetOpening(facet, near, least).findPoint(point)) return least - 1;
      for (float passes = least; high - passes > kPrecision * std::max(1.0F, passes / 64);) {
        const float trial = (passes + high) / 2;
        (FacetOpening(facet, near, trial).findPoint(point) ? passes : high) = trial;
      }
      const Vec3 offset = tripleCast<double>(point) * solid.voxelSize;
      const double expected = (high - 3 * kPrecision * std::max(1.0F, high / 64)) * solid.voxelSize;
      Sphere nearer{};
      const double found = solid.tree.clearanceAt(middle + offset, expected, nearer);
      if (found >= expected) return high;
      if (near.count == NearSpheres::kMost) return static_cast<float>(found / solid.voxelSize);
      near.balls[near.count++] = NearSpheres::ballOf(nearer.centre + offset, nearer.radius, solid.voxelSize);
    }
  }

  MEANDER_KERNEL void measure(VoxelIndex voxel, float* widths) const {
    constexpr int kFirstSpheres = 8;
    const Vec3 middle = centreOf(solid.grid, solid.shape.voxelAt(voxel));
    NearSpheres near;
    near.gather(solid.tree, middle, 2 * solid.reach, solid.clearance[voxel] + 2 * solid.reach, solid.voxelSize,
                kFirstSpheres);
    for (int k = 0; k < 6; ++k) widths[k] = peakOf(solid.facets[k], middle, near);
    for (int k = 0; k < 6; ++k) {
      const float window = widths[k] * solid.voxelSize < low
                               ? widths[k]
                               : narrowestWindow(near, near.count, solid.facets[k].centre, solid.up);
      widths[k] = static_cast<float>(std::min(widths[k], window) * solid.voxelSize);
    }
  }
};

/// The voxels whose links may decide within a bracket. On the widest ways, which run between three spheres, the
/// clearance has a kink, and so a mean slope below the 1 that it has beside a wall. Where a way only clips a voxel,
/// a neighbour shows that.
struct MayHoldNeck {
  SpheresOnGrid solid;
  Triple<Vec3> perVoxel;
  float low;
  float high;

  MEANDER_KERNEL bool operator()(VoxelIndex voxel) const {
    if (solid.clearance[voxel] < low || solid.clearance[voxel] > high) return false;
    const Voxel at = solid.shape.voxelAt(voxel);
    bool isNear = isKinked(at);
    for (int k = 0; k < 6 && !isNear; ++k) {
      const VoxelIndex other = solid.shape.find(at + solid.stencil.offsets[k]);
      isNear = other >= 0 && solid.clearance[other] > solid.clearance[voxel] && isKinked(solid.shape.voxelAt(other));
    }
    return isNear;
  }

  /// True too at a face of the cell, along which a way may run.
  MEANDER_KERNEL bool isKinked(const Voxel& at) const {
    Vec3 slope{};
    for (int axis = 0; axis < 3; ++axis) {
      if (solid.shape.counts[axis] == 1) continue;
      const VoxelIndex before = solid.shape.find(at - along(axis, 1));
      const VoxelIndex after = solid.shape.find(at + along(axis, 1));
      if (before < 0 || after < 0) return true;
      slope += perVoxel[axis] * ((solid.clearance[after] - solid.clearance[before]) / 2.0);
    }
    return dot(slope, slope) < 0.6;
  }
};

/// Whether a sphere of some radius passes a link.
struct LinkTest {
  VoxelSetView set;
  Stencil stencil;
  const float* clearance;
  float radius;
  Triple<float> surely;  ///< Per axis: two centres with this clearance have a straight way between them.
  VoxelSetView measured;
  const float* widths;  ///< Six for each of `measured`; null if there are none.

  MEANDER_KERNEL bool isMeasured(VoxelIndex voxel) const { return widths != nullptr && measured.contains(voxel); }
  MEANDER_KERNEL bool mayPass(VoxelIndex voxel) const { return clearance[voxel] >= radius || isMeasured(voxel); }

  MEANDER_KERNEL bool passesHalf(VoxelIndex voxel, int direction) const {
    if (!isMeasured(voxel)) return clearance[voxel] >= radius;
    return widths[6 * static_cast<std::size_t>(measured.rowOf(voxel)) + direction] >= radius;
  }

  MEANDER_KERNEL bool operator()(int row, int direction) const {
    const VoxelIndex voxel = set.voxelOf[row];
    const VoxelIndex other = set.shape.find(set.shape.voxelAt(voxel) + stencil.offsets[direction]);
    if (std::min(clearance[voxel], clearance[other]) >= surely[direction / 2]) return true;
    return (isMeasured(voxel) || isMeasured(other)) && passesHalf(voxel, direction) && passesHalf(other, direction ^ 1);
  }
};

template <class Ex>
class SphereNecks {
 public:
  SphereNecks(Ex& ex, const SphereTree<Ex>& tree, const Grid& grid, const float* clearance, double greatest)
      : ex_(ex), leastRadius_(tree.leastRadius), greatest_(greatest), quantum_(grid.voxelSize() / kQuantaPerVoxel) {
    const FacetStencil box = boxFacets(grid);
    facets_ = upload<Ex, Facet>(ex, box.facets);
    solid_.emplace(placeOnGrid(tree.view, grid, box, facets_.data(), clearance));
  }

  double limitingRadius(Case which) {
    constexpr std::int64_t kBracket = kQuantaPerVoxel / 4;
    const std::int64_t low = straightWays_.lastPassing(which, 0, quantaOf(std::max(greatest_, 0.0)) + 1, kBracket,
                                                       [&](std::int64_t radius) { return trial(radius, nullptr); });
    // The best way lies within a voxel's reach of centres that a straight way just failed to join.
    const Vec3 failed = straightClearance(radiusOf(low + kBracket));
    const std::int64_t high = quantaOf(std::max({failed.x, failed.y, failed.z}) + solid_->reach);
    if (!brackets_.contains(low)) brackets_.emplace(low, measureBracket(radiusOf(low), radiusOf(high)));
    Bracket& bracket = brackets_.at(low);
    const std::int64_t found =
        bracket.trials.lastPassing(which, low, high, 1, [&](std::int64_t radius) { return trial(radius, &bracket); });
    return found == 0 ? 0 : leastWidthFrom(bracket, static_cast<float>(radiusOf(found)));
  }

  // The rest is public only because nvcc wants that of functions with kernel lambdas.

  struct Bracket {
    VoxelSet<Ex> voxels;
    Buffer<Ex, float> widths;
    PassageTrials trials;
  };

  Bracket measureBracket(double low, double high) {
    const MayHoldNeck isCandidate{*solid_, voxelGradients(solid_->grid), static_cast<float>(low - solid_->reach),
                                  static_cast<float>(high)};
    Bracket bracket{selectVoxels(ex_, solid_->shape, isCandidate), {}, {}};
    const VoxelSetView set = bracket.voxels.view();
    bracket.widths = Buffer<Ex, float>(ex_, 6 * static_cast<std::size_t>(set.rows));
    float* widths = bracket.widths.data();
    const WidthMeter meter{*solid_, low};
    // Each voxel takes its own long course, and a warp takes those of its threads in turn. So a few are spread out.
    const Teams teams(set.rows, kLargestTeam, 1 << 16);
    ex_.forEach(
        teams.threads(set.rows), MEANDER_LAMBDA(int thread) {
          const auto [row, lane, lanes] = teams.of(thread);
          if (lane == 0) meter.measure(set.voxelOf[row], widths + 6 * static_cast<std::size_t>(row));
        });
    return bracket;
  }

  int trial(std::int64_t quanta, const Bracket* bracket) {
    const double radius = radiusOf(quanta);
    LinkTest made{{},
                  solid_->stencil,
                  solid_->clearance,
                  static_cast<float>(radius),
                  tripleCast<float>(straightClearance(radius)),
                  {},
                  nullptr};
    if (bracket != nullptr) {
      made.measured = bracket->voxels.view();
      made.widths = bracket->widths.data();
    }
    const VoxelSet<Ex> set =
        selectVoxels(ex_, solid_->shape, MEANDER_LAMBDA(VoxelIndex voxel)->bool { return made.mayPass(voxel); });
    made.set = set.view();
    const LinkTest test = made;
    const auto halfStep = static_cast<float>(solid_->voxelSize / 2);
    const auto reachesFace = MEANDER_LAMBDA(int row, int direction)->bool {
      const VoxelIndex voxel = test.set.voxelOf[row];
      return test.isMeasured(voxel) ? test.passesHalf(voxel, direction)
                                    : test.clearance[voxel] >= test.radius + halfStep;
    };
    const Buffer<Ex, LinkMask> links = linkOpenFacets(ex_, test.set, test.stencil, test);
    return casesThatPass(findPieces(ex_, VoxelGraph{test.set, test.stencil, links.data()}, reachesFace));
  }

  /// The link that limits the way has the least width of those that were let in, to within a quantum.
  double leastWidthFrom(const Bracket& bracket, float least) {
    const float* widths = bracket.widths.data();
    const auto addWidths = MEANDER_LAMBDA(int row, Extent& part) {
      for (int k = 0; k < 6; ++k) {
        const float width = widths[6 * static_cast<std::size_t>(row) + k];
        if (width >= least) part.include(width);
      }
    };
    return std::min(ex_.template reduce<Extent>(bracket.voxels.view().rows, addWidths).low, least + quantum_);
  }

 private:
  static constexpr std::int64_t kQuantaPerVoxel = 2048;

  double radiusOf(std::int64_t quanta) const { return static_cast<double>(quanta) * quantum_; }
  std::int64_t quantaOf(double length) const {
    return static_cast<std::int64_t>(std::ceil(std::min(length / quantum_, 1e15)));
  }

  /// Per axis, the clearance that two neighbouring centres need for no sphere to come within `radius` of the line
  /// between them. The smallest sphere bulges in most.
  Vec3 straightClearance(double radius) const {
    Vec3 needed{};
    for (int k = 0; k < 3; ++k) {
      const double step = k == 2 && isSection(solid_->grid) ? 0 : norm(solid_->grid.step(k));
      needed[k] = std::hypot(radius + leastRadius_, step / 2) - leastRadius_;
    }
    return needed;
  }

  Ex& ex_;
  double leastRadius_;
  double greatest_;
  double quantum_;
  Buffer<Ex, Facet> facets_;
  std::optional<SpheresOnGrid> solid_;
  PassageTrials straightWays_;
  std::map<std::int64_t, Bracket> brackets_;  ///< By their lower end.
};

}  // namespace meander::kernels
