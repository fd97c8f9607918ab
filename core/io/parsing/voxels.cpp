#include "core/io/parsing/voxels.hpp"

#include <fmt/ranges.h>

#include <utility>

#include "core/io/limits.hpp"
#include "core/model/pore_values.hpp"

namespace meander::io {

std::size_t checkedVoxelCount(const Cursor& cursor, const VoxelCounts& counts) {
  const std::string size = fmt::format("the volume has {} voxels", fmt::join(counts, " × "));
  if (std::ranges::min(counts) < 1) throw InputError(cursor.located(0, size + ", and so is empty"));
  double voxels = 1;
  for (const std::int64_t count : counts) voxels *= static_cast<double>(count);
  if (voxels > kMaxVoxels)
    throw LimitError(cursor.located(0, fmt::format("{}, but the limit is {}", size, kMaxVoxels)));
  if (voxels > static_cast<double>(maxFrameBytes()))
    throw LimitError(cursor.located(0, size + ", which would take more than half of this machine's memory"));
  return static_cast<std::size_t>(voxels);
}

void checkUnpackedSize(const Cursor& cursor, std::uint64_t bytes, std::uint64_t fileBytes) {
  if (bytes <= maxImageBytes(fileBytes)) return;
  throw LimitError(cursor.located(
      0, fmt::format("{} bytes would expand to {}, which is more than {}-fold, like a decompression bomb, or more than "
                     "half of this machine's memory; if the file is sound, save it with 8 bits and without compression",
                     fileBytes, bytes, kFileExpansion.ratio)));
}

void checkDeflatedSize(const Cursor& cursor, std::uint64_t bytes, std::uint64_t packedBytes) {
  constexpr std::uint64_t kBestDeflateRatio = 1032;
  if (bytes / kBestDeflateRatio <= packedBytes) return;
  throw InputError(cursor.located(
      0, fmt::format("cut off or damaged: {} bytes of voxels are declared, which {} compressed bytes cannot hold",
                     bytes, packedBytes)));
}

Frame volumeFrame(Image image, const Vec3& spacing) {
  Frame frame;
  frame.cell.emplace();
  for (int axis = 0; axis < 3; ++axis) frame.cell->vectors[axis][axis] = spacing[axis] * image.counts[axis];
  frame.image = std::make_shared<const Image>(std::move(image));
  return frame;
}

void noteAxes(Frame& frame, std::string_view axes) {
  const auto [x, y, z] = frame.image->counts;
  frame.notices.push_back(Notice::info(Notice::Topic::File, fmt::format("{}: {} × {} × {} voxels.", axes, x, y, z)));
}

}  // namespace meander::io
