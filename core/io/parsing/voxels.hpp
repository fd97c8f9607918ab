#pragma once

#include <array>

#include "core/io/parsing/cursor.hpp"
#include "core/io/parsing/image_builder.hpp"
#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander::io {

using VoxelCounts = std::array<std::int64_t, 3>;

/// Throws InputError for a volume without voxels, and LimitError for one with too many.
std::size_t checkedVoxelCount(const Cursor& cursor, const VoxelCounts& counts);

/// Throws LimitError if a file of `fileBytes` may not unpack to `bytes`.
void checkUnpackedSize(const Cursor& cursor, std::uint64_t bytes, std::uint64_t fileBytes);

/// Throws InputError if Deflate cannot pack `bytes` into `packedBytes`.
void checkDeflatedSize(const Cursor& cursor, std::uint64_t bytes, std::uint64_t packedBytes);

/// With a cell that is not periodic.
Frame volumeFrame(Image image, const Vec3& spacing = {1, 1, 1});

/// Adds the notice that tells which of the file's axes is which, and the volume's size. `axes` begins the sentence.
void noteAxes(Frame& frame, std::string_view axes);

}  // namespace meander::io
