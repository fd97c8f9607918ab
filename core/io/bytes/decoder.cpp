#include "core/io/bytes/decoder.hpp"

#include <archive.h>
#include <zlib-ng.h>

#include <algorithm>

#include "core/io/limits.hpp"

namespace meander::io {
namespace {

constexpr std::string_view kGzipMagic = "\x1f\x8b";

/// Not through libarchive, which skips gzip's checksum and would hand over damaged digits.
class GzipDecoder final : public Decoder {
 public:
  explicit GzipDecoder(ByteSource& packed) : packed_(packed) {
    if (zng_inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~GzipDecoder() override { zng_inflateEnd(&stream_); }
  GzipDecoder(const GzipDecoder&) = delete;
  GzipDecoder& operator=(const GzipDecoder&) = delete;

  std::size_t decode(std::span<char> out) override {
    const std::string_view in = packed_.view(consumed_, kMebibyte, {});
    stream_.next_in = reinterpret_cast<const std::uint8_t*>(in.data());
    stream_.avail_in = static_cast<std::uint32_t>(in.size());
    stream_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    stream_.avail_out = static_cast<std::uint32_t>(out.size());
    const int status = zng_inflate(&stream_, Z_NO_FLUSH);
    consumed_ += in.size() - stream_.avail_in;
    if (status == Z_STREAM_END) {
      // Another member may follow, or padding.
      zng_inflateReset(&stream_);
      if (packed_.view(consumed_, 1, {}).find_first_not_of('\0') == std::string_view::npos) state = State::Finished;
    } else if (status == Z_BUF_ERROR) {
      state = State::Truncated;
    } else if (status != Z_OK) {
      state = State::Corrupt;
      complaint = stream_.msg != nullptr ? stream_.msg : "not gzip data";
    }
    return out.size() - stream_.avail_out;
  }

  std::uint64_t consumed() const override { return consumed_; }

 private:
  ByteSource& packed_;
  zng_stream stream_{};
  std::uint64_t consumed_ = 0;
};

class ArchiveDecoder final : public Decoder {
 public:
  explicit ArchiveDecoder(ByteSource& packed) : packed_(packed) {
    archive_read_support_filter_bzip2(archive_.get());
    archive_read_support_filter_xz(archive_.get());
    archive_read_support_filter_zstd(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    archive_entry* entry = nullptr;
    int status = archive_read_open(archive_.get(), this, nullptr, feed, nullptr);
    if (status == ARCHIVE_OK) status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) state = State::Finished;
    if (status < ARCHIVE_OK) stop();
  }

  std::size_t decode(std::span<char> out) override {
    // A call that fails loses what it had decoded, so ask for no more than one of libarchive's blocks.
    const la_ssize_t count = archive_read_data(archive_.get(), out.data(), std::min<std::size_t>(out.size(), 65536));
    if (count == 0) state = State::Finished;
    if (count < 0) stop();
    return static_cast<std::size_t>(std::max<la_ssize_t>(count, 0));
  }

  std::uint64_t consumed() const override { return archive_filter_bytes(archive_.get(), -1); }

 private:
  static la_ssize_t feed(archive*, void* self, const void** block) {
    auto& decoder = *static_cast<ArchiveDecoder*>(self);
    const std::string_view bytes = decoder.packed_.view(decoder.fed_, kMebibyte, {});
    decoder.fed_ += bytes.size();
    *block = bytes.data();
    return static_cast<la_ssize_t>(bytes.size());
  }

  void stop() {
    const char* words = archive_error_string(archive_.get());
    complaint = words != nullptr ? words : "truncated";
    // libarchive has no error code for input that ends early.
    const auto says = [&](std::string_view word) { return complaint.find(word) != std::string::npos; };
    state = says("runcated") || says("No progress") ? State::Truncated : State::Corrupt;
  }

  ByteSource& packed_;
  std::uint64_t fed_ = 0;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
};

}  // namespace

bool isCompressed(std::string_view head) {
  const bool bzip2 = head.starts_with("BZh") && head.size() > 4 &&
                     (head.substr(4).starts_with("1AY&SY") || head.substr(4).starts_with("\x17rE8P"));
  // Parallel zstd starts with a skippable frame.
  const bool zstd = head.starts_with("\x28\xb5\x2f\xfd") || head.starts_with("\x50\x2a\x4d\x18");
  return head.starts_with(kGzipMagic) || bzip2 || zstd || head.starts_with("\xfd\x37zXZ");
}

std::unique_ptr<Decoder> makeDecoder(ByteSource& packed) {
  if (packed.view(0, kGzipMagic.size(), {}) == kGzipMagic) return std::make_unique<GzipDecoder>(packed);
  return std::make_unique<ArchiveDecoder>(packed);
}

}  // namespace meander::io
