#include "ui/render/scene/pore_shape.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include <atomic>

#include "ui/render/scene/occlusion.hpp"

namespace meander::render {
namespace {

constexpr double kMostTriangles = 4e6;
constexpr double kMostDraftTriangles = 2.5e5;
constexpr double kMostMeshedVoxels = 4e7;
/// A grid with fewer voxels along its longest side keeps its corners, and is meshed more finely than it is.
constexpr int kFewVoxels = 48;
/// A distance of one voxel, in levels.
constexpr double kLevelsPerVoxel = 48;
/// Smoothing leaves every voxel this far on its own side of the surface, so that no thin channel or wall is lost.
constexpr int kKeptLevels = 14;

template <class Body>
void forEachRow(const Triple<int>& size, const Progress& progress, const Body& body) {
  const std::size_t rows = static_cast<std::size_t>(size.y) * size.z;
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, rows), [&](const tbb::blocked_range<std::size_t>& range) {
    progress.throwIfStopped();
    for (std::size_t row = range.begin(); row < range.end(); ++row) {
      body(row * size.x, Triple<int>{0, static_cast<int>(row % size.y), static_cast<int>(row / size.y)});
    }
  });
}

std::uint8_t levelOnItsSide(int level, bool open, int margin) {
  return static_cast<std::uint8_t>(open ? std::clamp(level, 128 + margin, 255) : std::clamp(level, 0, 127 - margin));
}

/// By the weights 1, 4, 6, 4, 1, with the outermost voxels repeated beyond the faces.
void smoothAlong(int axis, PoreShape& shape, std::vector<std::uint8_t>& spare, const Progress& progress) {
  const int length = shape.size.x;
  forEachRow(shape.size, progress, [&](std::size_t first, const Triple<int>& start) {
    std::array<const std::uint8_t*, 5> rows{};
    std::vector<std::uint8_t> padded;
    if (axis == 0) {
      padded.assign(length + 4, shape.levels[first + length - 1]);
      padded[0] = padded[1] = shape.levels[first];
      std::copy_n(&shape.levels[first], length, &padded[2]);
    }
    for (int tap = 0; tap < 5; ++tap) {
      Triple<int> from = start;
      from[axis] = std::clamp(start[axis] + tap - 2, 0, shape.size[axis] - 1);
      rows[tap] = axis == 0 ? &padded[tap] : &shape.levels[shape.indexOf(from)];
    }
    const auto [a, b, c, d, e] = rows;
    std::uint8_t* smooth = &spare[first];
    for (int x = 0; x < length; ++x)
      smooth[x] = static_cast<std::uint8_t>((a[x] + 4 * b[x] + 6 * c[x] + 4 * d[x] + e[x] + 8) / 16);
  });
  shape.levels.swap(spare);
}

void levelsFromMask(PoreShape& shape, std::span<const std::uint8_t> open, const Progress& progress) {
  std::ranges::transform(open, shape.levels.begin(), [](std::uint8_t isOpen) { return isOpen != 0 ? 255 : 0; });
  if (std::max({shape.size.x, shape.size.y, shape.size.z}) < kFewVoxels) return;
  std::vector<std::uint8_t> spare(open.size());
  for (int axis = 0; axis < 3; ++axis) smoothAlong(axis, shape, spare, progress);
  forEachRow(shape.size, progress, [&](std::size_t first, const Triple<int>&) {
    for (std::size_t voxel = first; voxel < first + shape.size.x; ++voxel) {
      shape.levels[voxel] = levelOnItsSide(shape.levels[voxel], open[voxel] != 0, kKeptLevels);
    }
  });
}

void levelsFromDistances(PoreShape& shape, const PoreShapeInput& input, const Cell& cell, const Progress& progress) {
  double voxelLength = 0;
  for (int k = 0; k < 3; ++k) {
    if (shape.size[k] > 1 || k == 0) voxelLength = std::max(voxelLength, norm(cell.vectors[k]) / shape.size[k]);
  }
  forEachRow(shape.size, progress, [&](std::size_t first, const Triple<int>&) {
    for (std::size_t voxel = first; voxel < first + shape.size.x; ++voxel) {
      const double level = 128 + kLevelsPerVoxel * (input.distances[voxel] - input.probe) / voxelLength;
      shape.levels[voxel] = levelOnItsSide(static_cast<int>(std::clamp(level, 0.0, 255.0)), input.open[voxel] != 0, 0);
    }
  });
}

/// The faces between an open voxel and a solid one. Each takes about two triangles.
double wallFaces(const PoreShape& shape, const Progress& progress) {
  std::atomic<std::int64_t> total = 0;
  forEachRow(shape.size, progress, [&](std::size_t first, const Triple<int>& start) {
    const std::uint8_t* row = &shape.levels[first];
    std::int64_t faces = 0;
    for (int axis = 0; axis < 3; ++axis) {
      Triple<int> next = start;
      if (++next[axis] == shape.size[axis]) continue;
      const std::uint8_t* beside = &shape.levels[shape.indexOf(next)];
      for (int x = 0; x < shape.size.x - next.x; ++x) faces += (row[x] ^ beside[x]) >> 7;
    }
    total += faces;
  });
  return static_cast<double>(total);
}

}  // namespace

Triple<int> PoreShape::voxelAt(const Vec3& fractions) const {
  Triple<int> voxel{};
  for (int k = 0; k < 3; ++k) voxel[k] = static_cast<int>(std::clamp(fractions[k] * size[k], 0.0, size[k] - 1.0));
  return voxel;
}

Vec3 PoreShape::fractionsOf(std::size_t voxel) const {
  const Vec3 index = tripleCast<double>(voxelWithIndex(size, static_cast<std::int64_t>(voxel)));
  return {(index.x + 0.5) / size.x, (index.y + 0.5) / size.y, (index.z + 0.5) / size.z};
}

std::shared_ptr<const PoreShape> preparePoreShape(const Geometry& geometry, const PoreShapeInput& input,
                                                  const Progress& progress) {
  constexpr std::string_view kStage = "Meshing the pores";
  progress.report(kStage, 0);
  // A vertex names its voxel in 31 bits.
  if (std::ssize(input.open) > kMaxOpenVoxels)
    throw LimitError("the window draws at most 2,000 million voxels; crop the volume, or analyse it with meander-cli");
  auto shape = std::make_shared<PoreShape>(input.size, std::vector<std::uint8_t>(input.open.size()));
  if (input.distances.empty()) {
    levelsFromMask(*shape, input.open, progress);
  } else {
    levelsFromDistances(*shape, input, geometry.fileCell, progress);
  }

  progress.report(kStage, 0.3);
  const double triangles = 2 * wallFaces(*shape, progress);
  const double longest = std::max({input.size.x, input.size.y, input.size.z});
  const double step = std::max({longest < kFewVoxels ? 1 / std::ceil(2 * kFewVoxels / longest) : 1,
                                std::sqrt(triangles / kMostTriangles),
                                std::cbrt(static_cast<double>(input.open.size()) / kMostMeshedVoxels)});
  shape->surface = meshPores(*shape, geometry.cell, step, progress);
  progress.report(kStage, 0.8);
  if (const double draftStep = std::sqrt(triangles / kMostDraftTriangles); draftStep > 1.4 * step) {
    shape->draftSurface = meshPores(*shape, geometry.cell, draftStep, progress);
  }
  shape->occlusion = computeOcclusion(geometry, shape.get(), {}, progress);
  return shape;
}

}  // namespace meander::render
