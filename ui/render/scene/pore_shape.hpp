#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "core/model/pore_values.hpp"
#include "ui/render/scene/geometry.hpp"

namespace meander::render {

struct Occlusion;

/// Views of host memory, needed only during `preparePoreShape`. The voxels fill the geometry's cell, x fastest, and are
/// numbered so in a Scene's field too.
struct PoreShapeInput {
  Triple<int> size{1, 1, 1};
  std::span<const std::uint8_t> open;  ///< 0 for a solid voxel.
  /// Empty, or each centre's distance to the nearest atom's surface. It places the pores' surface between the centres.
  std::span<const float> distances;
  double probe = 0;  ///< The distance at that surface.
};

/// The shaders read this as it lies.
struct SurfaceVertex {
  Triple<float> position;             ///< In scene units.
  std::array<std::int8_t, 4> normal;  ///< Out of the pore, times 127.
  std::int32_t voxel;                 ///< The nearest open one, whose value colours it.
};

struct PoreSurface {
  std::vector<SurfaceVertex> vertices;
  std::vector<std::uint32_t> corners;  ///< Three vertices for each triangle.
};

/// The pore space as it is drawn, whatever field colours it. Immutable, so safe on any thread.
struct PoreShape {
  static constexpr float kSurfaceLevel = 127.5F;

  Triple<int> size{1, 1, 1};
  /// Per voxel: above `kSurfaceLevel` exactly where it is open, and changing smoothly across the surface.
  std::vector<std::uint8_t> levels;
  PoreSurface surface;       ///< Of a very large or fine sample, from a coarser grid. Open at the cell's faces.
  PoreSurface draftSurface;  ///< Coarser still, for motion; empty where `surface` is small.
  std::shared_ptr<const Occlusion> occlusion;  ///< Unsliced, in one cell.

  std::size_t indexOf(const Triple<int>& voxel) const {
    return (static_cast<std::size_t>(voxel.z) * size.y + voxel.y) * size.x + voxel.x;
  }
  bool isOpen(std::size_t voxel) const { return levels[voxel] > kSurfaceLevel; }
  /// The voxel at some fractions of the cell, or the nearest to them.
  Triple<int> voxelAt(const Vec3& fractions) const;
  Vec3 fractionsOf(std::size_t voxel) const;
};

/// Takes time in proportion to the voxels, so it belongs on a worker thread. Throws Cancelled.
std::shared_ptr<const PoreShape> preparePoreShape(const Geometry& geometry, const PoreShapeInput& input,
                                                  const Progress& progress = {});

/// The surface of `shape`, which lies in `cell`, on a grid whose step is `step` of its voxels.
PoreSurface meshPores(const PoreShape& shape, const Cell& cell, double step, const Progress& progress);

}  // namespace meander::render
