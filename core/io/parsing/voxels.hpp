#pragma once

#include <array>
#include <map>

#include "core/io/parsing/cursor.hpp"
#include "core/io/parsing/samples.hpp"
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

/// Decides which samples conduct, and counts their values. For one thread.
class Segmenter {
 public:
  Segmenter(const SampleType& type, std::vector<LabelRange> labels);

  /// Writes 1 or 0 for each sample.
  void classify(const char* samples, std::size_t count, std::uint8_t* open);
  /// Takes over the counts of another that was made alike.
  void merge(const Segmenter& other);
  /// Sets the volume's labels, and returns what the user should know of them.
  std::vector<Notice> finish(Volume& volume);

 private:
  bool conducts(double value) const;
  void tally(double value, std::int64_t voxels);

  SampleType type_;
  std::vector<LabelRange> labels_;
  std::array<std::uint8_t, 256> byteIsOpen_{};  ///< The short cut for samples of one byte.
  std::array<std::int64_t, 256> byteCounts_{};
  std::map<double, std::int64_t> lowest_;
  bool hasMore_ = false;
  double highest_ = -HUGE_VAL;
  std::int64_t notNumbers_ = 0;
};

/// With a cell that is not periodic.
Frame volumeFrame(Volume volume, Segmenter& segmenter, const Vec3& spacing = {1, 1, 1});

/// Adds the notice that tells which of the file's axes is which, and the volume's size. `axes` begins the sentence.
void noteAxes(Frame& frame, std::string_view axes);

}  // namespace meander::io
