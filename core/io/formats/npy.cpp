#include <fmt/ranges.h>

#include "core/io/formats/format.hpp"
#include "core/io/formats/npy_header.hpp"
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
    const ArrayOrder order = array.fortranOrder ? ArrayOrder::XFastest : ArrayOrder::ZFastest;
    Frame frame = volumeFrame(imageOfArray(array.type, array.counts, array.data, order, cursor.progress()));
    noteAxes(frame, arrayAxisWords({.shape = array.shape}));
    return frame;
  }

  bool hasMore(Cursor& cursor) override { return !cursor.atEnd(); }

 private:
  struct Array {
    SampleType type;
    bool fortranOrder;
    Triple<int> counts;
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
    return {type, fortranOrder, tripleCast<int>(Triple<std::int64_t>{counts[0], counts[1], counts[2]}), samples, shape};
  }
};

bool looksLikeNpy(std::string_view head) { return head.starts_with(kNpyMagic); }

}  // namespace

const Format kNpy{"npy", "NumPy volume", "*.npy", looksLikeNpy, makeReader<NpyReader>, true, true};

}  // namespace meander::io
