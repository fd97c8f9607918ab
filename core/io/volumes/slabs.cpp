#include "core/io/volumes/slabs.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/io/limits.hpp"

namespace meander::io {
namespace {

constexpr std::int64_t kSlabBytes = 16 * kMebibyte;

std::int64_t voxelsIn(const VoxelCounts& lengths) { return lengths[0] * lengths[1] * lengths[2]; }

/// A slower axis grows only once the faster ones are whole.
VoxelCounts slabLengths(const VolumeHeader& header, const VoxelCounts& chunk) {
  const std::int64_t voxels = kSlabBytes / (header.type.bits / 8);
  VoxelCounts lengths{};
  for (int k = 0; k < 3; ++k) lengths[k] = std::clamp<std::int64_t>(chunk[k], 1, header.lengths[k]);
  for (int k = 0; k < 3; ++k) {
    lengths[k] = std::min(header.lengths[k], lengths[k] * std::max<std::int64_t>(1, voxels / voxelsIn(lengths)));
    if (lengths[k] < header.lengths[k]) break;
  }
  return lengths;
}

/// Copies a slab's voxels from the file's order into the volume's.
template <class Stored>
void placeSlab(const VolumeHeader& header, const Slab& slab, const Stored* converted, Stored* voxels) {
  const VoxelCounts counts = header.counts();
  VoxelCounts origin{};
  VoxelCounts lengths{};
  VoxelCounts strides{};
  for (std::int64_t k = 0, stride = 1; k < 3; stride *= slab.lengths[k++]) {
    origin[header.axes[k]] = slab.origin[k];
    lengths[header.axes[k]] = slab.lengths[k];
    strides[header.axes[k]] = stride;
  }
  const auto copyRow = [&](std::int64_t y, std::int64_t z) {
    const Stored* from = converted + y * strides[1] + z * strides[2];
    Stored* to = &voxels[((origin[2] + z) * counts[1] + origin[1] + y) * counts[0] + origin[0]];
    if (strides[0] == 1) {
      std::copy_n(from, lengths[0], to);
      return;
    }
    for (std::int64_t x = 0, count = lengths[0], stride = strides[0]; x < count; ++x) to[x] = from[x * stride];
  };
  // Where z is the file's fastest axis, neighbouring planes share their cache lines.
  constexpr std::int64_t kPlanesTogether = 32;
  for (std::int64_t firstZ = 0; firstZ < lengths[2]; firstZ += kPlanesTogether) {
    for (std::int64_t y = 0; y < lengths[1]; ++y) {
      for (std::int64_t z = firstZ; z < std::min(firstZ + kPlanesTogether, lengths[2]); ++z) copyRow(y, z);
    }
  }
}

Frame describedFrame(const VolumeHeader& header, Image image) {
  const VoxelSpacing spacing = spacingOf(header.edges, image.counts.z);
  Frame frame = volumeFrame(std::move(image), spacing.lengths);
  frame.lengthUnit = spacing.unit;
  noteAxes(frame, header.axisWords);
  if (spacing.notice) frame.notices.push_back(*spacing.notice);
  if (header.skewed) {
    frame.notices.push_back(Notice::warning(
        Notice::Topic::File, "The file's axes are not at right angles, but its voxels are taken as rectangular."));
  }
  return frame;
}

}  // namespace

VoxelCounts VolumeHeader::counts() const {
  VoxelCounts counts{};
  for (int k = 0; k < 3; ++k) counts[axes[k]] = lengths[k];
  return counts;
}

Frame readSlabs(const Cursor& cursor, const VolumeHeader& header, const SlabReader& read, const VoxelCounts& chunk) {
  const VoxelCounts counts = header.counts();
  const std::size_t voxels = checkedVoxelCount(cursor, counts);
  ImageBuilder image(header.type,
                     {static_cast<int>(counts[0]), static_cast<int>(counts[1]), static_cast<int>(counts[2])});
  image.growTo(voxels);

  const VoxelCounts step = slabLengths(header, chunk);
  std::vector<char> samples(header.type.bytesOf(voxelsIn(step)));
  std::size_t done = 0;
  const auto readSlabAt = [&](const VoxelCounts& origin) {
    cursor.progress().report("Reading", static_cast<double>(done) / static_cast<double>(voxels));
    Slab slab{origin};
    for (int k = 0; k < 3; ++k) slab.lengths[k] = std::min(step[k], header.lengths[k] - origin[k]);
    const std::size_t count = voxelsIn(slab.lengths);
    read(slab, {samples.data(), header.type.bytesOf(count)});
    image.add(samples.data(), count,
              [&](const auto* converted, auto* all) { placeSlab(header, slab, converted, all); });
    done += count;
  };
  for (std::int64_t plane = 0; plane < header.lengths[2]; plane += step[2]) {
    for (std::int64_t row = 0; row < header.lengths[1]; row += step[1]) {
      for (std::int64_t column = 0; column < header.lengths[0]; column += step[0]) readSlabAt({column, row, plane});
    }
  }
  return describedFrame(header, image.finish());
}

Frame readStream(const Cursor& cursor, const VolumeHeader& header, ByteStream& stream) {
  std::uint64_t bytesRead = 0;
  Frame frame = readSlabs(cursor, header, [&](const Slab&, std::span<char> samples) {
    const std::size_t count = stream.read(samples);
    bytesRead += count;
    if (count < samples.size()) checkVoxelsFound(cursor, voxelsIn(header.lengths), bytesRead / header.type.bytesOf(1));
  });
  // Reading on also makes a decoder test its checksum.
  std::array<char, sizeof(double)> further{};
  const std::string_view rest(further.data(), stream.read(further));
  if (!rest.empty() && rest != "\n" && rest != "\r\n") {
    frame.notices.push_back(Notice::warning(
        Notice::Topic::File, "More data follows the voxels that the header declares; check their number and type."));
  }
  return frame;
}

void checkVoxelsFound(const Cursor& cursor, std::uint64_t declared, std::uint64_t found) {
  if (found >= declared) return;
  throw InputError(cursor.located(0, fmt::format("cut off: {} declared, but only {} can be there",
                                                 counted(static_cast<std::int64_t>(declared), "voxel"), found)));
}

bool isSkewed(const std::array<Vec3, 3>& directions) {
  for (int k = 0; k < 3; ++k) {
    const Vec3& next = directions[(k + 1) % 3];
    if (std::abs(dot(directions[k], next)) > 1e-3 * norm(directions[k]) * norm(next)) return true;
  }
  return false;
}

}  // namespace meander::io
