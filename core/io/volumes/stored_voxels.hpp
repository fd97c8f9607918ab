#pragma once

#include "core/io/volumes/slabs.hpp"

/// Voxels that follow a header, or lie in files that it names.
namespace meander::io {

struct VoxelStorage {
  enum class Encoding { Raw, Text, Deflate, Bzip2 };

  Encoding encoding = Encoding::Raw;
  std::uint64_t skippedLines = 0;
  std::int64_t skippedBytes = 0;    ///< After the lines. Negative: raw voxels are the file's last bytes.
  bool skipsUnpackedBytes = false;  ///< Those bytes are counted after unpacking.
  std::vector<std::string> files;   ///< Each holds an equal share. Empty: the voxels are attached.
};

/// The paths of the files that a header names by `value`: one name; "LIST", with the names in the `following` lines;
/// or a pattern with its first number, last number and step, such as "slice%03d.raw 1 20 1".
std::vector<std::string> dataFilesOf(const Cursor& cursor, std::string_view value, std::string_view following);

/// Refuses a size that the data cannot hold before it takes memory.
Frame readStoredVoxels(const Cursor& cursor, VolumeHeader header, const VoxelStorage& storage,
                       std::string_view attached);

/// The data files that a header of that format names; none if its voxels are attached.
std::vector<std::string> nrrdDataFiles(const Cursor& cursor, std::string_view bytes);
std::vector<std::string> metaImageDataFiles(const Cursor& cursor, std::string_view bytes);

}  // namespace meander::io
