#include "core/io/volumes/hdf5_lzf.hpp"

#include <hdf5.h>

#include <algorithm>
#include <cstdint>
#include <span>

namespace meander::io {
namespace {

/// Three bytes can repeat 264.
constexpr std::size_t kBestLzfRatio = 88;

/// False unless `packed` fills `out` exactly.
bool unpackLzf(std::span<const std::uint8_t> packed, std::span<std::uint8_t> out) {
  std::size_t filled = 0;
  for (std::size_t at = 0; at < packed.size();) {
    // The top three bits are the length of a repeat, or 0 before a run of plain bytes.
    std::size_t length = packed[at] >> 5;
    const std::size_t low = packed[at++] & 31;
    if (length == 0) {
      length = low + 1;
      if (length > packed.size() - at || length > out.size() - filled) return false;
      std::copy_n(&packed[at], length, &out[filled]);
      at += length;
      filled += length;
      continue;
    }
    if (length == 7 && at < packed.size()) length += packed[at++];
    if (at == packed.size()) return false;
    const std::size_t distance = (low << 8 | packed[at++]) + 1;
    length += 2;
    if (distance > filled || length > out.size() - filled) return false;
    for (; length > 0; --length, ++filled) out[filled] = out[filled - distance];
  }
  return filled == out.size();
}

/// Replaces the buffer, and returns the bytes in the new one; 0 on failure. The third parameter is a chunk's size.
std::size_t lzfFilter(unsigned flags, std::size_t parameterCount, const unsigned* parameters, std::size_t packedBytes,
                      std::size_t* capacity, void** buffer) {
  if ((flags & H5Z_FLAG_REVERSE) == 0 || parameterCount < 3 || parameters[2] > kBestLzfRatio * packedBytes) return 0;
  const std::size_t size = parameters[2];
  auto* out = static_cast<std::uint8_t*>(H5allocate_memory(size, false));
  if (out == nullptr) return 0;
  if (!unpackLzf({static_cast<const std::uint8_t*>(*buffer), packedBytes}, {out, size})) {
    H5free_memory(out);
    return 0;
  }
  H5free_memory(*buffer);
  *buffer = out;
  *capacity = size;
  return size;
}

}  // namespace

void registerLzfFilter() {
  if (H5Zfilter_avail(kLzfFilter) > 0) return;
  const H5Z_class2_t filter{
      .version = H5Z_CLASS_T_VERS, .id = kLzfFilter, .decoder_present = 1, .name = "lzf", .filter = lzfFilter};
  H5Zregister(&filter);
}

}  // namespace meander::io
