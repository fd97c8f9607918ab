#pragma once

#include <functional>

#include "core/io/formats/tiff_spacing.hpp"
#include "core/io/parsing/voxels.hpp"
#include "core/io/volumes/streams.hpp"

namespace meander::io {

/// What a file says of its voxels.
struct VolumeHeader {
  SampleType type;                   ///< Of whole bytes.
  VoxelCounts lengths{1, 1, 1};      ///< Of the file's axes, the fastest first.
  std::array<int, 3> axes{0, 1, 2};  ///< Which of x, y and z each of those is.
  VoxelEdges edges;                  ///< Along x, y and z.
  bool skewed = false;               ///< The edges are not at right angles.
  std::string axisWords = "The file's fastest axis is x, and its slowest z";

  VoxelCounts counts() const;
};

/// A box of voxels, along the file's axes.
struct Slab {
  VoxelCounts origin{};
  VoxelCounts lengths{};
};

/// Fills `samples` with those of a slab, in the file's order.
using SlabReader = std::function<void(const Slab& slab, std::span<char> samples)>;

/// Holds one slab at a time. Slabs are multiples of `chunk`; with a chunk of one voxel they come in the file's order.
Frame readSlabs(const Cursor& cursor, const VolumeHeader& header, const SlabReader& read,
                const VoxelCounts& chunk = {1, 1, 1});

/// Throws InputError if the stream is too short, and warns if it is too long.
Frame readStream(const Cursor& cursor, const VolumeHeader& header, ByteStream& stream);

/// Throws InputError if fewer voxels are `found` than `declared`.
void checkVoxelsFound(const Cursor& cursor, std::uint64_t declared, std::uint64_t found);

/// True unless the directions that are not zero stand at right angles.
bool isSkewed(const std::array<Vec3, 3>& directions);

}  // namespace meander::io
