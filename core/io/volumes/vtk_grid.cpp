#include "core/io/volumes/vtk_grid.hpp"

#include <fmt/format.h>

namespace meander::io {

VoxelCounts VtkGrid::countsOf(bool onCells) const {
  VoxelCounts counts = points;
  for (std::int64_t& count : counts) {
    if (onCells && count > 1) --count;
  }
  return counts;
}

void VtkGrid::addArray(std::string name, bool onCells, std::int64_t components, bool holdsNumbers) {
  const VoxelCounts counts = countsOf(onCells);
  ArrayEntry array{std::move(name), {counts.begin(), counts.end()}};
  if (components != 1) array.obstacle = fmt::format("has {} components", components);
  if (!holdsNumbers) array.obstacle = "holds no plain numbers";
  if (array.name == "vtkGhostType" || array.name == "vtkValidPointMask") array.obstacle = "is for VTK's own use";
  // The points and the cells may each have an array of one name.
  if (std::ranges::count(arrays, array.name, &ArrayEntry::name) > 0) array.name += onCells ? ":cells" : ":points";
  arrays.push_back(std::move(array));
}

VolumeHeader VtkGrid::headerOf(std::size_t array, bool onCells, const SampleType& type) const {
  return {.type = type,
          .lengths = countsOf(onCells),
          .edges = edges,
          .skewed = skewed,
          .axisWords = fmt::format("The array is {:?}, each of VTK's {} is a voxel, and x, y and z are the file's own",
                                   arrays[array].name, onCells ? "cells" : "points")};
}

VoxelCounts pointsOfExtent(const std::array<double, 6>& extent) {
  VoxelCounts points{};
  for (std::size_t k = 0; k < 3; ++k) points[k] = static_cast<std::int64_t>(extent[2 * k + 1] - extent[2 * k]) + 1;
  return points;
}

bool isSkewedMatrix(const std::array<double, 9>& matrix) {
  std::array<Vec3, 3> directions{};
  for (int k = 0; k < 9; ++k) directions[k % 3][k / 3] = matrix[k];
  return isSkewed(directions);
}

}  // namespace meander::io
