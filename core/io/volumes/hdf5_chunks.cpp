#include "core/io/volumes/hdf5_chunks.hpp"

#include <fmt/format.h>

#include "core/io/limits.hpp"
#include "core/io/parsing/binary.hpp"
#include "core/io/volumes/hdf5_lzf.hpp"
#include "core/io/volumes/streams.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kFletcherBytes = 4;
constexpr unsigned kLongestSzipLine = 4096;

struct Hdf5Filter {
  H5Z_filter_t id = 0;
  std::array<unsigned, 8> parameters{};  ///< The first few.
};

/// In the order in which they were applied.
std::vector<Hdf5Filter> availableHdf5Filters(const Cursor& cursor, const Hdf5File& file, hid_t dataset) {
  registerLzfFilter();
  const Hdf5Handle creation(file.checked(H5Dget_create_plist(dataset)));
  std::vector<Hdf5Filter> filters(file.checked(H5Pget_nfilters(creation)));
  for (unsigned k = 0; k < filters.size(); ++k) {
    Hdf5Filter& filter = filters[k];
    std::array<char, 40> name{};
    std::size_t room = filter.parameters.size();
    filter.id = file.checked(
        H5Pget_filter2(creation, k, nullptr, &room, filter.parameters.data(), name.size() - 1, name.data(), nullptr));
    if (H5Zfilter_avail(filter.id) > 0) continue;
    throw InputError(cursor.located(
        0, fmt::format("the array is packed with filter {} ({:?}), which HDF5 lacks here; save it with gzip, or put "
                       "the filter's plug-in on HDF5_PLUGIN_PATH",
                       filter.id, std::string_view(name.data()))));
  }
  return filters;
}

/// Filters trust their parameters, among which some keep a chunk's size.
bool hasSoundParameters(const Hdf5Filter& filter, std::uint64_t count, std::size_t valueBytes) {
  if (filter.id == H5Z_FILTER_SZIP) {
    const unsigned block = filter.parameters[H5Z_SZIP_PARM_PPB];
    const unsigned line = filter.parameters[H5Z_SZIP_PARM_PPS];
    const unsigned bits = filter.parameters[H5Z_SZIP_PARM_BPP];
    return block > 0 && block % 2 == 0 && block <= H5_SZIP_MAX_PIXELS_PER_BLOCK && line > 0 &&
           line <= kLongestSzipLine && bits > 0 && bits <= 8 * valueBytes;
  }
  if (filter.id == H5Z_FILTER_SCALEOFFSET || filter.id == H5Z_FILTER_NBIT)
    return filter.parameters[2] == count && filter.parameters[4] == valueBytes;
  return filter.id != kLzfFilter || filter.parameters[2] == count * valueBytes;
}

/// What the index of chunks is tested against, and what is kept of it.
struct Hdf5ChunkSurvey {
  std::span<const Hdf5Filter> filters;
  std::uint64_t chunkBytes = 0;
  std::uint64_t fileBytes = 0;
  std::size_t rank = 0;
  bool fits = true;
  std::optional<std::array<hsize_t, H5S_MAX_RANK>> filteredChunk;  ///< The place of one that skips no filter.

  /// A bit of `skipped` is set for each filter that was not applied to this chunk.
  void add(const hsize_t* place, unsigned skipped, hsize_t storedBytes) {
    std::size_t checksumBytes = 0;
    bool isPacked = false;
    for (std::size_t k = 0; k < filters.size(); ++k) {
      if ((skipped >> k & 1) != 0 || filters[k].id == H5Z_FILTER_SHUFFLE) continue;
      if (filters[k].id == H5Z_FILTER_FLETCHER32) {
        checksumBytes += kFletcherBytes;
      } else {
        isPacked = true;
      }
    }
    // Chunks at the edges may be stored unfiltered, without a bit to say so.
    const bool isPlain = storedBytes == chunkBytes;
    fits = storedBytes > checksumBytes && storedBytes <= fileBytes &&
           (isPacked || isPlain || storedBytes == chunkBytes + checksumBytes);
    if (!filteredChunk && skipped == 0 && !isPlain) std::copy_n(place, rank, filteredChunk.emplace().begin());
  }
};

/// Only the data of deflate and szip tell their size. One chunk is tested, since a damaged shape or type shows in any.
/// True also where the filters are not just shuffling, one of those two and a checksum, in that order.
bool unpacksToChunkSize(const Cursor& cursor, const Hdf5File& file, hid_t dataset, const Hdf5ChunkSurvey& survey) {
  std::span<const Hdf5Filter> filters = survey.filters;
  if (!filters.empty() && filters.front().id == H5Z_FILTER_SHUFFLE) filters = filters.subspan(1);
  const bool hasChecksum = filters.size() == 2 && filters.back().id == H5Z_FILTER_FLETCHER32;
  if (filters.size() != (hasChecksum ? 2 : 1)) return true;
  const bool isSzip = filters.front().id == H5Z_FILTER_SZIP;
  if (!isSzip && filters.front().id != H5Z_FILTER_DEFLATE) return true;
  hsize_t storedBytes = 0;
  if (!survey.filteredChunk || H5Dget_chunk_storage_size(dataset, survey.filteredChunk->data(), &storedBytes) < 0 ||
      storedBytes == 0)
    return true;
  if (storedBytes > survey.fileBytes) return false;
  std::string packed(storedBytes, '\0');
  std::uint32_t skipped = 0;
#if H5_VERSION_GE(2, 0, 0)
  std::size_t room = packed.size();
  file.checked(H5Dread_chunk2(dataset, H5P_DEFAULT, survey.filteredChunk->data(), &skipped, packed.data(), &room));
#else
  file.checked(H5Dread_chunk(dataset, H5P_DEFAULT, survey.filteredChunk->data(), &skipped, packed.data()));
#endif
  if (isSzip) return packed.size() > 4 && loadNumber<std::uint32_t>(packed, std::endian::little) == survey.chunkBytes;
  if (hasChecksum) packed.resize(packed.size() - std::min(packed.size(), kFletcherBytes));

  const StreamPointer stream = inflatedStream(cursor, plainStream(packed));
  std::vector<char> part(kMebibyte / 16);
  std::uint64_t bytes = 0;
  while (const std::size_t more = stream->read(part)) {
    cursor.progress().throwIfStopped();
    bytes += more;
  }
  return bytes == survey.chunkBytes;
}

}  // namespace

void checkHdf5Chunks(const Cursor& cursor, const Hdf5File& file, hid_t dataset, std::uint64_t count,
                     std::size_t valueBytes) {
  const std::vector<Hdf5Filter> filters = availableHdf5Filters(cursor, file, dataset);
  Hdf5ChunkSurvey survey{filters, count * valueBytes, file.size(), file.shapeOf(dataset).size()};
  const auto visit = [](const hsize_t* place, unsigned skipped, haddr_t, hsize_t storedBytes, void* data) {
    auto& visited = *static_cast<Hdf5ChunkSurvey*>(data);
    visited.add(place, skipped, storedBytes);
    return visited.fits ? H5_ITER_CONT : H5_ITER_STOP;
  };
  file.checked(H5Dchunk_iter(dataset, H5P_DEFAULT, visit, &survey));
  const auto isSound = [&](const Hdf5Filter& filter) { return hasSoundParameters(filter, count, valueBytes); };
  if (!survey.fits || !std::ranges::all_of(filters, isSound) || !unpacksToChunkSize(cursor, file, dataset, survey))
    throw InputError(
        cursor.located(0, "the file is damaged: the array's chunks do not have the size that it declares"));
}

}  // namespace meander::io
