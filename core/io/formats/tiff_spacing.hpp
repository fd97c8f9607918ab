#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/io/formats/tiff_file.hpp"
#include "core/model/frame.hpp"

namespace meander::io {

/// One edge of a voxel, as a file tells it.
struct VoxelEdge {
  double length = 1;
  std::string unit;  ///< The usual symbol; empty where the file names none.
};

using VoxelEdges = std::array<std::optional<VoxelEdge>, 3>;

/// Empty without a usable length. `unit` may be spelled in any way that imaging programs write.
std::optional<VoxelEdge> voxelEdge(std::optional<double> length, std::string_view unit);

/// Sets the edges along x and y from the page's resolution tags, unless those hold a writer's default or a printer's
/// dots per inch. `units` are what the description names for the two axes.
void addResolution(const TiffFile& file, const std::array<std::string_view, 2>& units, bool oneIsDefault,
                   VoxelEdges& edges);

struct VoxelSpacing {
  Vec3 lengths{1, 1, 1};
  std::string unit;
  std::optional<Notice> notice;
};

/// In one unit. Voxels are cubes unless all three edges are told, or both edges of a single page.
VoxelSpacing spacingOf(VoxelEdges edges, std::int64_t pages);

}  // namespace meander::io
