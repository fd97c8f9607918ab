#pragma once

#include "core/kernels/pores/facet.hpp"
#include "core/kernels/pores/sphere_clearance.hpp"

/// The largest sphere that fits among the others, by branch and bound. The clearance changes by no more than the
/// distance moved, so a box whose centre falls short of the best by over half its diagonal cannot hold the maximum. The
/// other boxes are halved, again and again.
namespace meander::kernels {

struct SearchBox {
  Vec3 centre;
  double clearance;
};

/// The boxes that come within `slack` of `best`. Along a ridge of equal heights there may be no end of them, so the
/// slack narrows until they are few enough.
template <class Ex, class BoxAt>
Buffer<Ex, SearchBox> promisingBoxes(Ex& ex, int count, const BoxAt& boxAt, double best, double slack, int most) {
  const Buffer<Ex, int> places(ex, count + 1);
  int* place = places.data();
  int kept = count;
  double least = best;
  for (int attempt = 0; attempt == 0 || (kept > most && attempt < 8); ++attempt) {
    least = best - slack / (1 << attempt);
    ex.forEach(count, MEANDER_LAMBDA(int k) { place[k] = boxAt.clearance(k) >= least ? 1 : 0; });
    kept = countsToOffsets(ex, places);
  }
  // What is left beyond that are the equal cavities of a large crystal.
  Buffer<Ex, SearchBox> boxes(ex, std::min(kept, most));
  SearchBox* box = boxes.data();
  ex.forEach(
      count, MEANDER_LAMBDA(int k) {
        if (place[k + 1] > place[k] && place[k] < most) box[place[k]] = boxAt(k);
      });
  return boxes;
}

struct VoxelBoxes {
  Grid grid;
  GridShape shape;
  const float* clearances;

  MEANDER_KERNEL double clearance(VoxelIndex voxel) const { return clearances[voxel]; }
  MEANDER_KERNEL SearchBox operator()(VoxelIndex voxel) const {
    return {centreOf(grid, shape.voxelAt(voxel)), clearances[voxel]};
  }
};

struct ListedBoxes {
  const SearchBox* boxes;

  MEANDER_KERNEL double clearance(int k) const { return boxes[k].clearance; }
  MEANDER_KERNEL SearchBox operator()(int k) const { return boxes[k]; }
};

/// To a ten-thousandth of a voxel. `greatest` is the greatest of the voxel centres' clearances.
template <class Ex>
double sphereCavityRadius(Ex& ex, const SphereTreeView& tree, const Grid& grid, const float* clearances,
                          double greatest) {
  constexpr int kHalvings = 13;
  constexpr int kMostBoxes = 1 << 14;
  const GridShape shape = shapeOf(grid);
  const bool flat = isSection(grid);
  const int parts = flat ? 4 : 8;
  double best = greatest;
  double slack = halfDiagonal(grid);
  Buffer<Ex, SearchBox> boxes =
      promisingBoxes(ex, launchSize(shape), VoxelBoxes{grid, shape, clearances}, best, slack, kMostBoxes);
  for (int halving = 0; halving < kHalvings && boxes.size() > 0; ++halving) {
    const int count = parts * static_cast<int>(boxes.size());
    const Buffer<Ex, SearchBox> halves(ex, count);
    const SearchBox* whole = boxes.data();
    SearchBox* half = halves.data();
    const double quarter = 0.25 / (1 << halving);
    const auto measure = MEANDER_LAMBDA(int k, Extent& part) {
      const Vec3 corner{k % 2 * 2 - 1.0, k / 2 % 2 * 2 - 1.0, flat ? 0 : k / 4 % 2 * 2 - 1.0};
      const Vec3 centre = whole[k / parts].centre + placeOf(grid, corner * quarter);
      Sphere nearest{};
      half[k] = {centre, tree.clearanceAt(centre, kInfinity, nearest)};
      part.include(half[k].clearance);
    };
    const double found = ex.template reduce<Extent>(count, measure).high;
    best = std::max(best, found);
    slack /= 2;
    // A box that is dropped costs at most the slack, so fewer are kept as that shrinks.
    boxes = promisingBoxes(ex, count, ListedBoxes{half}, found, slack, kMostBoxes >> std::clamp(halving - 2, 0, 5));
  }
  return std::max(0.0, best);
}

}  // namespace meander::kernels
