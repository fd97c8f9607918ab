#include "core/io/volumes/matlab_layout.hpp"

#include <fmt/format.h>
#include <matio.h>

#include <utility>

#include "core/io/limits.hpp"
#include "core/io/volumes/slabs.hpp"
#include "core/io/volumes/streams.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kMatlabTagBytes = 8;
/// matio keeps a record of each cell and field, even an empty one, and calls itself for each level.
constexpr std::size_t kMostMatlabArrays = 1'000'000;
constexpr int kDeepestMatlabNesting = 100;
constexpr std::uint32_t kMostMatlabAxes = 256;
constexpr std::uint32_t kLongestMatlabName = 4096;

/// Follows one variable after another. An array is an element that holds its flags, shape, name and values as elements.
class MatlabWalk {
 public:
  MatlabWalk(const Cursor& cursor, const SampleType& word) : cursor_(cursor), word_(word) {}

  /// The stream starts at the variable's tag, and is read to its end.
  void checkVariable(ByteStream& stream) {
    stream_ = &stream;
    position_ = 0;
    // Some writers miscount a compressed variable's size, which matio does not use. So the stream alone bounds it.
    end_ = std::numeric_limits<std::uint64_t>::max();
    require(nextTag().type == MAT_T_MATRIX, "an array");
    checkArray(0, false);
    while (stream.read(skipped_) > 0) cursor_.progress().throwIfStopped();
  }

 private:
  struct Tag {
    std::uint32_t type = 0;
    std::uint32_t bytes = 0;
    std::optional<std::uint32_t> value;  ///< Up to four bytes may stand in the tag itself.
  };

  void require(bool holds, std::string_view what) const {
    if (!holds) throw InputError(cursor_.located(0, fmt::format("the file is damaged: expected {}", what)));
  }

  void take(std::span<char> out) {
    require(out.size() <= end_ - position_ && stream_->read(out) == out.size(), "as many bytes as an array declares");
    position_ += out.size();
  }

  void skip(std::uint64_t bytes) {
    for (const std::uint64_t stop = position_ + bytes; position_ < stop;) {
      cursor_.progress().throwIfStopped();
      take({skipped_.data(), std::min<std::uint64_t>(stop - position_, skipped_.size())});
    }
  }

  std::uint32_t nextWord() {
    std::array<char, 4> bytes{};
    take(bytes);
    return static_cast<std::uint32_t>(word_.valueAt(bytes.data(), 0));
  }

  Tag nextTag() {
    const std::uint32_t first = nextWord();
    const std::uint32_t second = nextWord();
    if (first >> 16 == 0) return {first, second};
    require(first >> 16 <= 4, "a tag");
    return {first & 0xffff, first >> 16, second};
  }

  /// Elements are padded to eight bytes, but the last of an array may not be.
  void skipValues(const Tag& tag) {
    if (tag.value) return;
    skip(tag.bytes);
    position_ += stream_->read({skipped_.data(), std::min<std::uint64_t>((8 - tag.bytes % 8) % 8, end_ - position_)});
  }

  /// Returns their length.
  std::uint32_t skipNames() {
    const Tag names = nextTag();
    require(names.type == MAT_T_INT8 || names.bytes == 0, "a name");
    skipValues(names);
    return names.bytes;
  }

  /// Reads the shape, and returns its product, or 2³² if that is less. No array holds as many.
  std::uint64_t nextCount() {
    const Tag shape = nextTag();
    const std::uint32_t axes = shape.bytes / 4;
    require(shape.type == MAT_T_INT32 && !shape.value && shape.bytes % 4 == 0 && axes > 0 && axes <= kMostMatlabAxes,
            "an array's shape");
    std::uint64_t count = 1;
    for (std::uint32_t axis = 0; axis < axes; ++axis) count = std::min(count * nextWord(), std::uint64_t{1} << 32);
    skip(shape.bytes % 8);
    return count;
  }

  void checkNumbers(std::uint64_t count) {
    const Tag numbers = nextTag();
    const std::size_t bytesOfOne =
        numbers.type <= MAT_T_UINT64 ? Mat_SizeOf(static_cast<matio_types>(numbers.type)) : 0;
    require(bytesOfOne > 0, "numbers");
    checkVoxelsFound(cursor_, count, numbers.bytes / bytesOfOne);
    skipValues(numbers);
  }

  void checkMembers(std::uint64_t count, int depth, bool areFields) {
    for (; count > 0; --count) {
      const Tag member = nextTag();
      const bool isEmptyCell = !areFields && member.bytes == 0;
      require((member.type == MAT_T_MATRIX || isEmptyCell) && !member.value && member.bytes <= end_ - position_,
              "a cell or a field");
      if (++members_ > kMostMatlabArrays || depth > kDeepestMatlabNesting) {
        throw LimitError(cursor_.located(0, fmt::format("the cells and fields pass the limit of {}, or of {} levels",
                                                        kMostMatlabArrays, kDeepestMatlabNesting)));
      }
      const std::uint64_t outerEnd = std::exchange(end_, position_ + member.bytes);
      if (member.bytes > 0) checkArray(depth, areFields);
      skip(end_ - position_);
      end_ = outerEnd;
    }
  }

  void checkFields(std::uint64_t count, int depth) {
    const Tag width = nextTag();
    require(width.type == MAT_T_INT32 && width.value > 0U && width.value <= kLongestMatlabName, "the width of names");
    const std::uint32_t nameBytes = skipNames();
    require(nameBytes % *width.value == 0, "the names of fields");
    checkMembers(count * (nameBytes / *width.value), depth, true);
  }

  void checkArray(int depth, bool isField) {
    const Tag flagTag = nextTag();
    require((flagTag.type == MAT_T_UINT32 || (flagTag.type == MAT_T_INT32 && depth == 0)) && flagTag.bytes == 8,
            "an array's flags");
    const std::uint32_t flags = nextWord();
    nextWord();
    const std::uint32_t kind = flags & 0xff;
    const int parts = (flags & MAT_F_COMPLEX) != 0 ? 2 : 1;
    // An object such as a string has no shape.
    const std::uint64_t count = kind == MAT_C_OPAQUE ? 0 : nextCount();
    const std::uint64_t nameStart = position_;
    skipNames();
    require(!isField || kind == MAT_C_OPAQUE || position_ == nameStart + kMatlabTagBytes, "a field without a name");

    if (kind == MAT_C_CELL || kind == MAT_C_FUNCTION) {
      checkMembers(count, depth + 1, false);
    } else if (kind == MAT_C_STRUCT) {
      checkFields(count, depth + 1);
    } else if (kind >= MAT_C_DOUBLE && kind <= MAT_C_UINT64) {
      for (int part = 0; part < parts && count > 0; ++part) checkNumbers(count);
    } else if (kind == MAT_C_CHAR && depth > 0) {
      // matio loads text and sparse arrays unasked, but only within cells and structures.
      require(count <= end_ - nameStart, "as much text as its shape declares");
      if (position_ < end_) skipValues(nextTag());
    } else if (kind == MAT_C_SPARSE && depth > 0) {
      for (int part = 0; part < 2 + parts; ++part) skipValues(nextTag());
    }
  }

  const Cursor& cursor_;
  SampleType word_;
  std::vector<char> skipped_ = std::vector<char>(kMebibyte / 16);
  std::size_t members_ = 0;
  ByteStream* stream_ = nullptr;
  std::uint64_t position_ = 0;
  std::uint64_t end_ = 0;  ///< Of the innermost array.
};

}  // namespace

std::size_t checkMatlabVariables(const Cursor& cursor, std::string_view variables, const SampleType& word) {
  MatlabWalk walk(cursor, word);
  std::size_t count = 0;
  for (std::string_view rest = variables; rest.size() >= kMatlabTagBytes; ++count) {
    const bool isPacked = static_cast<std::uint32_t>(word.valueAt(&rest[0], 0)) == MAT_T_COMPRESSED;
    const auto stored = static_cast<std::size_t>(word.valueAt(&rest[4], 0));
    const std::size_t following = rest.size() - kMatlabTagBytes;
    if (stored > following) {
      throw InputError(
          cursor.located(0, fmt::format("cut off: a variable declares {} bytes, but {} follow", stored, following)));
    }
    const std::string_view element = rest.substr(0, kMatlabTagBytes + stored);
    walk.checkVariable(
        *(isPacked ? inflatedStream(cursor, plainStream(element.substr(kMatlabTagBytes))) : plainStream(element)));
    rest.remove_prefix(element.size());
  }
  return count;
}

}  // namespace meander::io
