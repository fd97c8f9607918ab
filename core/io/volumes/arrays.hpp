#pragma once

#include "core/io/parsing/voxels.hpp"

/// What files of named arrays share.
namespace meander::io {

using ArrayShape = std::vector<std::int64_t>;

struct ArrayEntry {
  std::string name;
  ArrayShape shape;
  std::string obstacle;  ///< Why it is no volume whatever its shape, such as "holds complex numbers". Or empty.
};

/// The array's 2 or 3 axes that are x, y and z; where it has more, those longer than 1. Empty if it is no volume.
std::vector<std::size_t> volumeAxesOf(const ArrayShape& shape);

/// The lengths of those axes, and 1 for a missing z.
VoxelCounts volumeCountsOf(const ArrayShape& shape);

/// The index of the array that `settings` name, or else of the only volume. Throws InputError, listing the arrays.
std::size_t chooseArray(const Cursor& cursor, std::span<const ArrayEntry> arrays, const ReadSettings& settings);

/// Such as "The array's axes 0, 1 and 2 are x, y and z". `firstAxis` is where the file's writer starts counting.
std::string arrayAxisWords(const ArrayEntry& array, int firstAxis = 0);

struct VolumeHeader;

/// For an array that is a volume. In Fortran's order its first axis is the fastest, and in C's its last.
VolumeHeader arrayHeader(const ArrayEntry& array, const SampleType& type, bool fortranOrder, int firstAxis = 0);

}  // namespace meander::io
