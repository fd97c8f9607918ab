#include "core/api/arrays.hpp"

#include <fmt/format.h>

#include "core/io/overrides.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/io/parsing/voxels.hpp"
#include "core/io/volumes/raw.hpp"
#include "core/model/pore_values.hpp"

namespace meander {

Frame frameOfAtoms(Frame atoms, Labels types, const ReadSettings& read) {
  io::validateOverrides(read);
  atoms.lengthUnit = read.lengthUnit;  // Telling elements may take distances.
  if (types.size() > 0) {
    io::setTypes(atoms, std::move(types));
    io::assignElements(atoms);
  }
  io::applyOverrides(atoms, read);
  return atoms;
}

Frame frameOfVoxels(std::string name, const Triple<int>& counts, std::span<const std::byte> voxels,
                    std::string_view dtype, ArrayOrder order, const ReadSettings& read) {
  io::validateOverrides(read);
  const io::SampleType type = io::sampleTypeNamed(dtype);
  const std::string size = fmt::format("{} × {} × {} voxels", counts.x, counts.y, counts.z);
  if (std::min({counts.x, counts.y, counts.z}) < 1) throw UsageError(fmt::format("a volume of {} is empty", size));
  if (static_cast<double>(counts.x) * counts.y * counts.z > kMaxVoxels)
    throw LimitError(fmt::format("the volume has {}, but the limit is {}", size, kMaxVoxels));
  if (const std::size_t needed = type.bytesOf(VoxelBox{{}, counts}.size()); needed != voxels.size())
    throw UsageError(fmt::format("{} of {} take {} bytes, not {}", size, dtype, needed, voxels.size()));
  Frame frame = io::volumeFrame(io::imageOfArray(type, counts, reinterpret_cast<const char*>(voxels.data()), order));
  frame.file = std::move(name);
  io::applyOverrides(frame, read);
  return frame;
}

Frame frameOfVoxels(std::string name, const Triple<int>& counts, std::span<const std::uint8_t> labels,
                    const ReadSettings& read) {
  return frameOfVoxels(std::move(name), counts, std::as_bytes(labels), "uint8", ArrayOrder::XFastest, read);
}

}  // namespace meander
