#pragma once

#include "core/kernels/base/reductions.hpp"
#include "core/kernels/base/tally.hpp"
#include "core/kernels/pores/labels.hpp"
#include "core/kernels/pores/voxel_set.hpp"

/// The surfaces where two labels of an image meet, and the lines where three do. Both are staircases, of the voxels'
/// faces and of their edges, and up to √3 times too large. So each step counts with its projection on the true normal
/// or tangent, which is the weighted sum of the oriented steps nearby that the same labels make.
namespace meander::kernels {

struct LabelImage {
  GridShape shape;
  const std::uint8_t* labelOf;

  /// Outside beyond a face that is not periodic, too.
  MEANDER_KERNEL int at(const Voxel& voxel) const {
    const VoxelIndex index = shape.find(voxel);
    return index < 0 ? int{Volume::kOutside} : labelOf[index];
  }
};

struct Stair {
  int labels = 0;  ///< Those that meet there, a byte each, the lowest first.
  int sign = 0;    ///< Its sense along the axis; 0 where there is no step.
};

/// The faces on a voxel's upper sides, each pointing to the higher label. Each pair of labels is a group.
struct LabelFaces {
  static constexpr int kGroups = kLabelCodes * kLabelCodes;
  static constexpr int kWidth = 7;  ///< Of the blur, in voxels; it then smooths as ImageWall does.
  static constexpr double kSamples = 200'000;

  LabelImage image;

  MEANDER_KERNEL static int groupOf(const Stair& stair) { return stair.labels; }
  /// In half voxels, from the voxel's centre.
  MEANDER_KERNEL static Voxel middleOf(int axis) { return along(axis, 1); }

  MEANDER_KERNEL Stair operator()(const Voxel& at, int axis) const {
    const int a = image.at(at);
    const int b = image.at(at + along(axis, 1));
    if (a == b || a == Volume::kOutside || b == Volume::kOutside) return {};
    return {std::min(a, b) * kLabelCodes + std::max(a, b), a < b ? 1 : -1};
  }
};

/// The edges between a voxel's upper faces, each pointing so that the labels rise in a right-handed turn about it.
/// Where four labels meet, the three lowest stand for them.
struct LabelEdges {
  static constexpr int kGroups = 1;
  static constexpr int kWidth = 9;  ///< A line has fewer steps to average over than a surface.
  static constexpr double kSamples = 30'000;

  LabelImage image;

  MEANDER_KERNEL static int groupOf(const Stair&) { return 0; }
  MEANDER_KERNEL static Voxel middleOf(int axis) { return Voxel{1, 1, 1} - along(axis, 1); }

  MEANDER_KERNEL Stair operator()(const Voxel& at, int axis) const {
    const Voxel u = along((axis + 1) % 3, 1);
    const Voxel v = along((axis + 2) % 3, 1);
    const int first = image.at(at);
    const int opposite = image.at(at + u + v);
    // With one label across a diagonal, the other two do not touch.
    if (first == opposite) return {};
    const int around[4] = {first, image.at(at + u), opposite, image.at(at + v)};
    if (around[1] == around[3]) return {};
    const int highest = std::max(std::max(around[0], around[1]), std::max(around[2], around[3]));
    if (highest == Volume::kOutside) return {};
    int ring[4];
    int count = 0;
    for (int k = 0; k < 4; ++k) {
      if (around[k] != around[(k + 1) % 4]) ring[count++] = around[k];
    }
    if (count < 3) return {};
    for (int k = 0; count == 4 && k < 3; ++k) {
      if (ring[k] != highest) continue;
      ring[k] = ring[k + 1];
      ring[k + 1] = highest;
    }
    const int low = std::min(ring[0], std::min(ring[1], ring[2]));
    const int high = std::max(ring[0], std::max(ring[1], ring[2]));
    const int middle = ring[0] + ring[1] + ring[2] - low - high;
    const int rises = (ring[0] < ring[1] ? 1 : 0) + (ring[1] < ring[2] ? 1 : 0) + (ring[2] < ring[0] ? 1 : 0);
    return {(low * kLabelCodes + middle) * kLabelCodes + high, rises == 2 ? 1 : -1};
  }
};

/// Between a step and the true direction there. `vectors` are the steps' areas or lengths.
template <class Stairs>
MEANDER_KERNEL double cosineOfStair(const Stairs& stairs, const Triple<Vec3>& vectors, const Voxel& at, int axis) {
  constexpr int kWidth = Stairs::kWidth;
  constexpr int kReach = kWidth / 2;
  const Stair own = stairs(at, axis);
  Vec3 slope{};
  for (int k = 0; k < 3; ++k) {
    for (int code = 0; code < kWidth * kWidth * kWidth; ++code) {
      const Voxel offset{code % kWidth - kReach, code / kWidth % kWidth - kReach, code / (kWidth * kWidth) - kReach};
      const Voxel halves = offset * 2 + Stairs::middleOf(k) - Stairs::middleOf(axis);
      const double window = 1 - dot(halves, halves) / double{kWidth * kWidth};
      if (window <= 0) continue;
      const Stair other = stairs(at + offset, k);
      if (other.labels == own.labels) slope[k] += own.sign * other.sign * window * window * window;
    }
  }
  // Structure as fine as the blur has no direction but the step's own.
  if (slope[axis] < 0.05) return 1;
  const Vec3 direction = vectors.x * slope.x + vectors.y * slope.y + vectors.z * slope.z;
  return dot(direction, vectors[axis]) / (norm(direction) * norm(vectors[axis]));
}

/// For each group and axis.
template <class Ex, class Stairs>
std::vector<Word> countStairs(Ex& ex, const Stairs& stairs) {
  constexpr int kStretch = 64;
  const GridShape shape = stairs.image.shape;
  const Buffer<Ex, Word> counts = filled(ex, 3 * Stairs::kGroups, Word{0});
  Word* count = counts.data();
  ex.forEach(
      static_cast<int>((shape.size() - 1) / kStretch + 1), MEANDER_LAMBDA(int stretch) {
        Tally<12> found;
        const VoxelIndex first = VoxelIndex{stretch} * kStretch;
        for (VoxelIndex voxel = first; voxel < std::min(shape.size(), first + kStretch); ++voxel) {
          const Voxel at = shape.voxelAt(voxel);
          for (int axis = 0; axis < 3; ++axis) {
            const Stair stair = stairs(at, axis);
            const int kind = 3 * Stairs::groupOf(stair) + axis;
            if (stair.sign != 0 && !found.add(kind, 1)) atomic::add(count + kind, Word{1});
          }
        }
        found.forEach([&](int kind, float steps) { atomic::add(count + kind, static_cast<Word>(steps)); });
      });
  return download(ex, counts);
}

/// Each group's area or length. The cosines are averaged over a fixed sample of the steps, and summed as integers, so
/// that their order does not matter.
template <class Ex, class Stairs>
std::vector<double> measureStairs(Ex& ex, const Stairs& stairs, const Triple<Vec3>& vectors) {
  constexpr double kFewestSamples = 300;
  constexpr double kUnit = 1 << 24;
  const std::vector<Word> counts = countStairs(ex, stairs);
  std::vector<double> sizes(Stairs::kGroups);
  const auto kinds = static_cast<double>(std::ranges::count_if(counts, [](Word count) { return count > 0; }));
  if (kinds == 0) return sizes;
  std::vector<std::uint32_t> limits;
  limits.reserve(counts.size());
  for (const Word count : counts) {
    const double share = std::max(kFewestSamples, Stairs::kSamples / kinds) / static_cast<double>(count + 1);
    limits.push_back(static_cast<std::uint32_t>(kMaxAtomsInNetwork * std::min(1.0, share)));
  }
  const auto uploaded = upload<Ex, std::uint32_t>(ex, limits);
  const Buffer<Ex, Word> totals = filled(ex, 6 * Stairs::kGroups, Word{0});
  const std::uint32_t* sampledBelow = uploaded.data();
  Word* total = totals.data();
  forEachVoxel(
      ex, stairs.image.shape, MEANDER_LAMBDA(VoxelIndex voxel) {
        const Voxel at = stairs.image.shape.voxelAt(voxel);
        for (int axis = 0; axis < 3; ++axis) {
          const Stair stair = stairs(at, axis);
          const int kind = 3 * Stairs::groupOf(stair) + axis;
          if (stair.sign == 0 || scramble(static_cast<std::uint32_t>(voxel)) >= sampledBelow[kind]) continue;
          Word* sums = total + 2 * static_cast<std::size_t>(kind);
          atomic::add(sums, Word{1});
          atomic::add(sums + 1, static_cast<Word>(std::round((1 + cosineOfStair(stairs, vectors, at, axis)) * kUnit)));
        }
      });
  const std::vector<Word> sums = download(ex, totals);
  for (std::size_t kind = 0; kind < counts.size(); ++kind) {
    const auto samples = static_cast<double>(sums[2 * kind]);
    const double cosine = samples > 0 ? static_cast<double>(sums[2 * kind + 1]) / (kUnit * samples) - 1 : 1;
    sizes[kind / 3] += static_cast<double>(counts[kind]) * cosine * norm(vectors[static_cast<int>(kind % 3)]);
  }
  return sizes;
}

template <class Ex>
std::vector<Interface> measureInterfaces(Ex& ex, const Grid& grid, const std::uint8_t* labelOf) {
  const Triple<Vec3> perVoxel = voxelGradients(grid);
  const double volume = grid.voxelVolume();
  const std::vector<double> areas = measureStairs(ex, LabelFaces{{shapeOf(grid), labelOf}},
                                                  {perVoxel.x * volume, perVoxel.y * volume, perVoxel.z * volume});
  std::vector<Interface> interfaces;
  for (int pair = 0; pair < LabelFaces::kGroups; ++pair) {
    if (areas[pair] != 0) interfaces.push_back({pair / kLabelCodes, pair % kLabelCodes, areas[pair]});
  }
  return interfaces;
}

template <class Ex>
double measureTripleLines(Ex& ex, const Grid& grid, const std::uint8_t* labelOf) {
  return measureStairs(ex, LabelEdges{{shapeOf(grid), labelOf}}, {grid.step(0), grid.step(1), grid.step(2)}).front();
}

}  // namespace meander::kernels
