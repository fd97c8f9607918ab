#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "core/io/bytes/byte_source.hpp"
#include "core/io/bytes/decoder.hpp"
#include "core/io/limits.hpp"

namespace meander::io {
namespace {

/// A decoder, and the stretch of its output that is still held.
class Pass {
 public:
  explicit Pass(ByteSource& packed) : decoder_(makeDecoder(packed)) {}
  ~Pass() { std::free(buffer_); }
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;

  const Decoder& decoder() const { return *decoder_; }
  std::uint64_t begin() const { return begin_; }
  std::uint64_t end() const { return begin_ + size_; }

  /// Keeps the stretch that was asked for before this one, so that looking one frame ahead costs no second pass.
  void moveTo(std::uint64_t offset) {
    if (offset != latest_) keepFrom_ = offset > end() ? offset : std::min(offset, latest_);
    latest_ = offset;
  }

  void decodeMore() {
    const std::uint64_t spare = std::clamp(keepFrom_, begin_, end()) - begin_;
    if (spare > kHistoryBytes) {
      std::memmove(buffer_, buffer_ + spare, size_ - spare);
      begin_ += spare;
      size_ -= spare;
    }
    if (capacity_ < size_ + kStepBytes) {
      // realloc moves a large block by remapping it, and leaves the new part untouched.
      const std::size_t capacity = capacity_ + capacity_ / 2 + kStepBytes;
      void* grown = std::realloc(buffer_, capacity);
      if (grown == nullptr) throw std::bad_alloc();
      buffer_ = static_cast<char*>(grown);
      capacity_ = capacity;
    }
    size_ += decoder_->decode({buffer_ + size_, kStepBytes});
  }

  std::string_view held(std::uint64_t offset, std::size_t length) const {
    return std::string_view(buffer_, size_).substr(std::min(offset, end()) - begin_, length);
  }

 private:
  static constexpr std::size_t kHistoryBytes = 16 * kMebibyte;
  static constexpr std::size_t kStepBytes = kMebibyte / 4;

  std::unique_ptr<Decoder> decoder_;
  char* buffer_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::uint64_t begin_ = 0;
  std::uint64_t latest_ = 0;
  std::uint64_t keepFrom_ = 0;
};

class CompressedSource final : public ByteSource {
 public:
  CompressedSource(std::unique_ptr<ByteSource> packed, std::string path)
      : packed_(std::move(packed)), path_(std::move(path)), ahead_(std::make_unique<Pass>(*packed_)) {}

  std::string_view view(std::uint64_t offset, std::size_t length, const Progress& progress) override {
    Pass& pass = passFor(offset);
    pass.moveTo(offset);
    const std::uint64_t start = pass.end();
    const auto heldBytes = [&] { return pass.end() - std::min(offset, pass.end()); };
    while (heldBytes() < length && pass.decoder().state == Decoder::State::Running) {
      progress.throwIfStopped();
      if (pass.end() < offset) {
        progress.report("Unpacking", static_cast<double>(pass.end() - start) / static_cast<double>(offset - start));
      }
      checkLimits(pass, heldBytes());
      pass.decodeMore();
    }
    consumed_ = pass.decoder().consumed();
    if (heldBytes() < length && pass.decoder().state == Decoder::State::Corrupt) {
      throw InputError(fmt::format("{}: the compressed data is damaged ({})", path_, pass.decoder().complaint));
    }
    endsEarly_ = endsEarly_ || pass.decoder().state == Decoder::State::Truncated;
    return pass.held(offset, length);
  }

  double shareBefore(std::uint64_t) const override { return packed_->shareBefore(consumed_); }
  void verify() const override { packed_->verify(); }
  bool endsEarly() const override { return endsEarly_; }

 private:
  /// Indexing runs ahead while frames are read behind it; with a pass each, neither sends the other back to the top.
  Pass& passFor(std::uint64_t offset) {
    if (behind_ && behind_->begin() > ahead_->begin()) std::swap(ahead_, behind_);
    if (ahead_->begin() <= offset) return *ahead_;
    if (!behind_ || behind_->begin() > offset) behind_ = std::make_unique<Pass>(*packed_);
    return *behind_;
  }

  void checkLimits(const Pass& pass, std::uint64_t frameBytes) const {
    for (const auto& [bytes, limit] : {std::pair{frameBytes, kFrameExpansion}, {pass.end(), kFileExpansion}}) {
      if (bytes > limit.bytes && pass.end() > limit.ratio * pass.decoder().consumed()) {
        throw LimitError(
            fmt::format("{}: the data expands more than {}-fold, to over {} MiB, like a decompression bomb; if it is "
                        "sound, unpack it first",
                        path_, limit.ratio, limit.bytes / kMebibyte));
      }
    }
    if (frameBytes > maxFrameBytes()) {
      throw LimitError(path_ + ": one frame unpacks to more than half of this machine's memory; unpack the file first");
    }
  }

  std::unique_ptr<ByteSource> packed_;
  std::string path_;
  std::unique_ptr<Pass> ahead_;
  std::unique_ptr<Pass> behind_;
  std::uint64_t consumed_ = 0;
  bool endsEarly_ = false;
};

}  // namespace

std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> packed, const std::string& path) {
  if (!isCompressed(packed->view(0, 16, {}))) return packed;
  return std::make_unique<CompressedSource>(std::move(packed), path);
}

}  // namespace meander::io
