#include "core/io/volumes/streams.hpp"

#include <fmt/format.h>
#include <zlib-ng.h>

#include <array>
#include <cmath>
#include <cstring>

#include "core/io/bytes/decoder.hpp"
#include "core/io/limits.hpp"

namespace meander::io {
namespace {

[[noreturn]] void failOnPackedVoxels(const Cursor& cursor, std::string_view reason) {
  throw InputError(cursor.located(0, fmt::format("the compressed data is damaged or cut off ({})", reason)));
}

class PlainStream final : public ByteStream {
 public:
  explicit PlainStream(std::string_view bytes) : rest_(bytes) {}

  std::size_t read(std::span<char> out) override {
    const std::size_t count = rest_.copy(out.data(), out.size());
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

class InflatedStream final : public ByteStream {
 public:
  InflatedStream(const Cursor& cursor, StreamPointer packed) : cursor_(cursor), packed_(std::move(packed)) {
    constexpr int kZlibOrGzip = 32;
    if (zng_inflateInit2(&stream_, MAX_WBITS + kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  }
  ~InflatedStream() override { zng_inflateEnd(&stream_); }
  InflatedStream(const InflatedStream&) = delete;
  InflatedStream& operator=(const InflatedStream&) = delete;

  std::size_t read(std::span<char> out) override {
    stream_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    stream_.avail_out = static_cast<std::uint32_t>(out.size());
    while (stream_.avail_out > 0) {
      if (stream_.avail_in == 0) {
        stream_.next_in = reinterpret_cast<const std::uint8_t*>(input_.data());
        stream_.avail_in = static_cast<std::uint32_t>(packed_->read(input_));
      }
      // Padding or a line feed may follow the last stream.
      if (betweenStreams_ && (stream_.avail_in == 0 || !opensStream(*stream_.next_in))) break;
      const int status = zng_inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END)
        failOnPackedVoxels(cursor_, stream_.msg != nullptr ? stream_.msg : "it ends early");
      betweenStreams_ = status == Z_STREAM_END;
      if (betweenStreams_) zng_inflateReset(&stream_);
    }
    return out.size() - stream_.avail_out;
  }

 private:
  static bool opensStream(std::uint8_t byte) { return byte == 0x1f || (byte & 0x0f) == Z_DEFLATED; }

  const Cursor& cursor_;
  StreamPointer packed_;
  std::vector<char> input_ = std::vector<char>(kMebibyte / 16);
  zng_stream stream_{};
  bool betweenStreams_ = false;
};

class Bzip2Stream final : public ByteStream {
 public:
  Bzip2Stream(const Cursor& cursor, std::string_view bytes) : cursor_(cursor), packed_(bytes) {
    if (!bytes.starts_with("BZh") || !isCompressed(bytes)) failOnPackedVoxels(cursor, "not bzip2 data");
    decoder_ = makeDecoder(packed_);
  }

  std::size_t read(std::span<char> out) override {
    std::size_t count = 0;
    while (count < out.size() && decoder_->state == Decoder::State::Running)
      count += decoder_->decode(out.subspan(count));
    if (decoder_->state == Decoder::State::Corrupt || decoder_->state == Decoder::State::Truncated)
      failOnPackedVoxels(cursor_, decoder_->complaint);
    return count;
  }

 private:
  const Cursor& cursor_;
  ViewSource packed_;
  std::unique_ptr<Decoder> decoder_;
};

class Base64Stream final : public ByteStream {
 public:
  Base64Stream(const Cursor& cursor, std::string_view text) : cursor_(cursor), rest_(text) {}

  std::size_t read(std::span<char> out) override {
    std::size_t count = 0;
    for (; count < out.size() && !rest_.empty(); rest_.remove_prefix(1)) {
      const char letter = rest_.front();
      if (const int digit = kDigits[static_cast<unsigned char>(letter)]; digit >= 0) {
        bits_ = bits_ << 6 | digit;
        heldBits_ += 6;
      } else if (letter == '=') {
        heldBits_ = 0;
      } else if (!isSpace(letter)) {
        throw InputError(cursor_.located(0, fmt::format("expected Base64, found {}", excerpt(rest_))));
      }
      if (heldBits_ >= 8) {
        heldBits_ -= 8;
        out[count++] = static_cast<char>(bits_ >> heldBits_);
      }
    }
    return count;
  }

 private:
  static constexpr std::array<int, 256> kDigits = [] {
    constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<int, 256> digits{};
    digits.fill(-1);
    for (int digit = 0; digit < 64; ++digit) digits[static_cast<unsigned char>(kLetters[digit])] = digit;
    return digits;
  }();

  const Cursor& cursor_;
  std::string_view rest_;
  std::uint32_t bits_ = 0;
  int heldBits_ = 0;
};

class NumberStream final : public ByteStream {
 public:
  NumberStream(const Cursor& cursor, std::string_view text, int fractionsOf)
      : cursor_(cursor), rest_(text), fractionsOf_(fractionsOf) {}

  std::size_t read(std::span<char> out) override {
    std::size_t count = 0;
    for (; count + sizeof(double) <= out.size(); count += sizeof(double)) {
      const std::string_view word = nextWord();
      if (word.empty()) break;
      std::optional<double> value = toReal(word);
      if (!value)
        throw InputError(cursor_.located(0, fmt::format("expected a number for a voxel, found {}", excerpt(word))));
      if (fractionsOf_ > 0) value = std::round(*value * fractionsOf_);
      std::memcpy(&out[count], &*value, sizeof(double));
    }
    return count;
  }

 private:
  std::string_view nextWord() {
    const auto separates = [](char c) { return isSpace(c) || c == ','; };
    const auto begin = std::ranges::find_if_not(rest_, separates);
    const auto end = std::find_if(begin, rest_.end(), separates);
    rest_ = {end, rest_.end()};
    return {begin, end};
  }

  const Cursor& cursor_;
  std::string_view rest_;
  int fractionsOf_;
};

}  // namespace

StreamPointer plainStream(std::string_view bytes) { return std::make_unique<PlainStream>(bytes); }

StreamPointer inflatedStream(const Cursor& cursor, StreamPointer packed) {
  return std::make_unique<InflatedStream>(cursor, std::move(packed));
}

StreamPointer bzip2Stream(const Cursor& cursor, std::string_view bytes) {
  return std::make_unique<Bzip2Stream>(cursor, bytes);
}

StreamPointer base64Stream(const Cursor& cursor, std::string_view text) {
  return std::make_unique<Base64Stream>(cursor, text);
}

StreamPointer numberStream(const Cursor& cursor, std::string_view text, int fractionsOf) {
  return std::make_unique<NumberStream>(cursor, text, fractionsOf);
}

}  // namespace meander::io
