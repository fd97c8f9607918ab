#include "core/io/bytes/decoder.hpp"

#include <archive.h>

#include <algorithm>

#include "core/io/limits.hpp"

namespace meander::io {
namespace {

class ArchiveDecoder final : public Decoder {
 public:
  explicit ArchiveDecoder(ByteSource& packed) : packed_(packed) {
    archive_read_support_filter_gzip(archive_.get());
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
  return head.starts_with("\x1f\x8b") || bzip2 || zstd || head.starts_with("\xfd\x37zXZ");
}

std::unique_ptr<Decoder> makeDecoder(ByteSource& packed) { return std::make_unique<ArchiveDecoder>(packed); }

}  // namespace meander::io
