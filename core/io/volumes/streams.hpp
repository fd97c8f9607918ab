#pragma once

#include <memory>
#include <span>

#include "core/io/parsing/cursor.hpp"
#include "core/io/parsing/samples.hpp"

/// Decoders that can be stacked. The cursors word the errors; they and the bytes outlive the streams.
namespace meander::io {

/// Bytes that are read once, in order.
class ByteStream {
 public:
  virtual ~ByteStream() = default;
  /// Fills `out`, and returns less than its size only at the end. Throws InputError for damage.
  virtual std::size_t read(std::span<char> out) = 0;
};

using StreamPointer = std::unique_ptr<ByteStream>;

StreamPointer plainStream(std::string_view bytes);

/// Unpacks zlib or gzip streams that follow one another. A checksum is tested by reading past the data.
StreamPointer inflatedStream(const Cursor& cursor, StreamPointer packed);

StreamPointer bzip2Stream(const Cursor& cursor, std::string_view bytes);

/// Padding may also stand in the middle, where two encoded parts meet.
StreamPointer base64Stream(const Cursor& cursor, std::string_view text);

inline constexpr SampleType kNumberStreamType{.kind = SampleType::Kind::Real, .bits = 64};

/// Gives the numbers of a text as `kNumberStreamType`. With `fractionsOf`, they are shares of that whole number.
StreamPointer numberStream(const Cursor& cursor, std::string_view text, int fractionsOf = 0);

/// Bytes in memory, for a `Cursor` or a `Decoder`.
class ViewSource final : public ByteSource {
 public:
  explicit ViewSource(std::string_view bytes) : bytes_(bytes) {}
  std::string_view view(std::uint64_t offset, std::size_t length, const Progress&) override {
    return bytes_.substr(std::min<std::uint64_t>(offset, bytes_.size()), length);
  }
  double shareBefore(std::uint64_t) const override { return 0; }

 private:
  std::string_view bytes_;
};

}  // namespace meander::io
