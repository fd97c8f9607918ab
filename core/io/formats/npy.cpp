#include <fmt/ranges.h>

#include <mutex>

#include "core/io/formats/format.hpp"
#include "core/io/formats/npy_header.hpp"
#include "core/io/limits.hpp"
#include "core/io/parsing/parallel.hpp"
#include "core/io/parsing/voxels.hpp"
#include "core/io/volumes/arrays.hpp"

namespace meander::io {
namespace {

/// Arrays that were saved one after another are frames.
class NpyReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override { readArray(cursor); }

  Frame parse(Cursor& cursor, std::size_t) override {
    const Array array = readArray(cursor);
    Volume volume{array.counts};
    resizeLarge(volume.open, array.voxels);
    Segmenter whole(array.type, settings().labels);
    std::mutex mutex;
    const auto inBlocks = [&](std::size_t count, std::size_t perBlock, const auto& work) {
      const auto block = [&](std::size_t index) {
        Segmenter part(array.type, settings().labels);
        work(part, index * perBlock, std::min(count, (index + 1) * perBlock));
        const std::scoped_lock lock(mutex);
        whole.merge(part);
      };
      forEachBlock((count + perBlock - 1) / perBlock, block, cursor.progress());
    };
    if (array.fortranOrder) {
      inBlocks(array.voxels, kMebibyte, [&](Segmenter& part, std::size_t begin, std::size_t end) {
        part.classify(array.data + array.type.bytesOf(begin), end - begin, volume.open.data() + begin);
      });
    } else {
      const std::size_t planesPerBlock = std::max(kTile, kMebibyte / (array.voxels / array.counts.x));
      inBlocks(array.counts.x, planesPerBlock, [&](Segmenter& part, std::size_t begin, std::size_t end) {
        for (std::size_t x = begin; x < end; x += kTile)
          transposePlanes(array, x, std::min(kTile, end - x), part, volume.open.data(), cursor.progress());
      });
    }
    Frame frame = volumeFrame(std::move(volume), whole);
    noteAxes(frame, arrayAxisWords({.shape = array.shape}));
    return frame;
  }

  bool hasMore(Cursor& cursor) override { return !cursor.atEnd(); }

 private:
  static constexpr std::size_t kTile = 64;

  struct Array {
    SampleType type;
    bool fortranOrder;
    Triple<int> counts;
    std::size_t voxels;
    const char* data;
    ArrayShape shape;
  };

  static Array readArray(Cursor& cursor) {
    const auto [type, fortranOrder, shape] = readNpyHeader(cursor);
    if (volumeAxesOf(shape).empty()) {
      throw InputError(cursor.located(
          0, fmt::format("expected an array with 2 or 3 axes, found one of shape ({})", fmt::join(shape, ", "))));
    }
    const VoxelCounts counts = volumeCountsOf(shape);
    const std::size_t voxels = checkedVoxelCount(cursor, counts);
    const std::size_t held = cursor.peek(type.bytesOf(voxels)).size() / type.bytesOf(1);
    if (held < voxels) {
      throw CutOff(cursor.located(0, fmt::format("cut off: {} declared, but {} found",
                                                 counted(static_cast<std::int64_t>(voxels), "voxel"), held)));
    }
    const char* samples = cursor.bytes(type.bytesOf(voxels), "the voxels").data();
    return {type,   fortranOrder, tripleCast<int>(Triple<std::int64_t>{counts[0], counts[1], counts[2]}),
            voxels, samples,      shape};
  }

  /// The file has z fastest. Taking several planes of x together, a stretch at a time, keeps both sides in the cache.
  static void transposePlanes(const Array& array, std::size_t firstX, std::size_t planes, Segmenter& segmenter,
                              std::uint8_t* open, const Progress& progress) {
    constexpr std::size_t kStretch = 500;
    const auto [nx, ny, nz] = tripleCast<std::size_t>(array.counts);
    std::array<std::array<std::uint8_t, kStretch>, kTile> tile;
    for (std::size_t begin = 0; begin < ny * nz; begin += kStretch) {
      progress.throwIfStopped();
      const std::size_t length = std::min(kStretch, ny * nz - begin);
      for (std::size_t k = 0; k < planes; ++k)
        segmenter.classify(array.data + array.type.bytesOf((firstX + k) * ny * nz + begin), length, tile[k].data());
      for (std::size_t at = begin; at < begin + length; ++at) {
        std::uint8_t* row = open + (at % nz * ny + at / nz) * nx + firstX;
        for (std::size_t k = 0; k < planes; ++k) row[k] = tile[k][at - begin];
      }
    }
  }
};

bool looksLikeNpy(std::string_view head) { return head.starts_with(kNpyMagic); }

}  // namespace

const Format kNpy{"npy", "NumPy volume", "*.npy", looksLikeNpy, makeReader<NpyReader>, true, true};

}  // namespace meander::io
