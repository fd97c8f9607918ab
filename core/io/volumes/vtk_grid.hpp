#pragma once

#include "core/io/volumes/arrays.hpp"
#include "core/io/volumes/slabs.hpp"

namespace meander::io {

/// What VTK's legacy and XML images share: a grid of points, with arrays on the points or on the cells between them.
struct VtkGrid {
  VoxelCounts points{};
  VoxelEdges edges;
  bool skewed = false;
  std::vector<ArrayEntry> arrays;

  /// A flat grid still has one layer of cells.
  VoxelCounts countsOf(bool onCells) const;
  void addArray(std::string name, bool onCells, std::int64_t components, bool holdsNumbers);
  VolumeHeader headerOf(std::size_t array, bool onCells, const SampleType& type) const;
};

/// Throws InputError unless `text` starts with `Count` finite numbers. `what` names them.
template <std::size_t Count>
std::array<double, Count> vtkNumbers(const Cursor& cursor, std::string_view text, std::string_view what) {
  std::array<double, Count> numbers{};
  std::string_view rest = text;
  for (double& number : numbers) {
    number = toReal(popWord(rest)).value_or(HUGE_VAL);
    if (std::abs(number) < 1e15) continue;
    throw InputError(cursor.located(
        0, "expected " + counted(Count, "number") + " for " + std::string(what) + ", found " + excerpt(text)));
  }
  return numbers;
}

/// From the first and last index along each axis.
VoxelCounts pointsOfExtent(const std::array<double, 6>& extent);

/// For VTK's matrix of directions, which is given row by row and has the axes as its columns.
bool isSkewedMatrix(const std::array<double, 9>& matrix);

}  // namespace meander::io
