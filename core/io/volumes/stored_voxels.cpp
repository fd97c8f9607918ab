#include "core/io/volumes/stored_voxels.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/io/bytes/whole_file.hpp"
#include "core/io/limits.hpp"

namespace meander::io {
namespace {

constexpr std::int64_t kMostDataFiles = 100'000;

/// Empty unless the words are a pattern and its numbers. The pattern never reaches printf.
std::vector<std::string> numberedNames(const Cursor& cursor, const Words& words) {
  if (words.size() < 4 || words[0].find('%') == std::string_view::npos) return {};
  const std::string_view pattern = words[0];
  const std::size_t percent = pattern.find('%');
  const std::size_t letter = pattern.find_first_not_of("0123456789", percent + 1);
  const std::string_view digits = pattern.substr(percent + 1, letter - percent - 1);
  const auto numberAt = [&](std::size_t k) {
    const auto number = toInteger(words[k]);
    return number && *number > -1'000'000'000 && *number < 1'000'000'000 ? number : std::nullopt;
  };
  const auto first = numberAt(1);
  const auto last = numberAt(2);
  const auto step = numberAt(3);
  const std::int64_t steps = first && last && step && *step != 0 ? (*last - *first) / *step : -1;
  if (letter == std::string_view::npos || pattern[letter] != 'd' || digits.size() > 3 || steps < 0 ||
      steps >= kMostDataFiles) {
    throw InputError(cursor.located(
        0, fmt::format("expected data files such as \"slice%03d.raw 1 20 1\", found {}", excerpt(pattern))));
  }
  const std::int64_t width = toInteger(digits).value_or(1);
  std::vector<std::string> names;
  for (std::int64_t k = 0; k <= steps; ++k) {
    const std::int64_t number = *first + k * *step;
    const std::string text =
        digits.starts_with('0') ? fmt::format("{:0{}}", number, width) : fmt::format("{:{}}", number, width);
    names.push_back(fmt::format("{}{}{}", pattern.substr(0, percent), text, pattern.substr(letter + 1)));
  }
  return names;
}

void skipUnpacked(const Cursor& cursor, ByteStream& stream, std::uint64_t bytes) {
  std::vector<char> skipped(std::min<std::uint64_t>(bytes, kMebibyte));
  while (bytes > 0) {
    cursor.progress().throwIfStopped();
    const std::size_t count = stream.read({skipped.data(), std::min<std::uint64_t>(bytes, skipped.size())});
    if (count == 0) return;
    bytes -= count;
  }
}

/// Throws unless `bytes` can hold that many voxels.
StreamPointer storedStream(const Cursor& cursor, std::string_view bytes, const VoxelStorage& storage,
                           const SampleType& type, std::size_t voxels) {
  using enum VoxelStorage::Encoding;
  for (std::uint64_t line = 0; line < storage.skippedLines && !bytes.empty(); ++line) popLine(bytes);
  const bool skipsLater = storage.skipsUnpackedBytes && (storage.encoding == Deflate || storage.encoding == Bzip2);
  if (storage.skippedBytes < 0) {
    if (storage.encoding != Raw)
      throw InputError(cursor.located(0, "only raw voxels can be counted back from the end of the file"));
    bytes.remove_prefix(bytes.size() - std::min(bytes.size(), type.bytesOf(voxels)));
  } else if (!skipsLater) {
    bytes.remove_prefix(std::min<std::uint64_t>(bytes.size(), storage.skippedBytes));
  }

  if (storage.encoding == Raw) {
    checkVoxelsFound(cursor, voxels, bytes.size() / type.bytesOf(1));
    return plainStream(bytes);
  }
  if (storage.encoding == Text) {
    checkVoxelsFound(cursor, voxels, (bytes.size() + 1) / 2);
    return numberStream(cursor, bytes);
  }
  if (storage.encoding == Deflate) checkDeflatedSize(cursor, type.bytesOf(voxels), bytes.size());
  checkUnpackedSize(cursor, voxels + (skipsLater ? storage.skippedBytes : 0), bytes.size());
  StreamPointer stream =
      storage.encoding == Deflate ? inflatedStream(cursor, plainStream(bytes)) : bzip2Stream(cursor, bytes);
  if (skipsLater) skipUnpacked(cursor, *stream, storage.skippedBytes);
  return stream;
}

/// The voxels of the data files, one file after another.
class DataFileStream final : public ByteStream {
 public:
  DataFileStream(const Cursor& cursor, const VoxelStorage& storage, const SampleType& type, std::size_t voxels)
      : cursor_(cursor), storage_(storage), type_(type), share_(voxels / storage.files.size()) {
    if (voxels % storage.files.size() != 0) {
      throw InputError(cursor.located(
          0, fmt::format("{} data files cannot hold equal shares of {} voxels", storage.files.size(), voxels)));
    }
    // Opening tests a file's size. The first is left open.
    for (std::size_t index = storage.files.size(); index-- > 0;) open(index);
  }

  std::size_t read(std::span<char> out) override {
    std::size_t count = 0;
    while (count < out.size()) {
      if (left_ == 0) {
        std::array<char, sizeof(double)> further{};
        const bool isLast = index_ + 1 == storage_.files.size();
        // What follows the last share is the caller's to judge. Before that, reading on only tests the checksum.
        const std::size_t more = stream_->read(isLast ? out.subspan(count) : further);
        file_->verify();
        if (isLast) return count + more;
        open(index_ + 1);
      }
      const std::size_t wanted = std::min(left_, out.size() - count);
      const std::size_t found = stream_->read(out.subspan(count, wanted));
      left_ -= found;
      count += found;
      if (found < wanted) checkVoxelsFound(file_->cursor(), share_, (type_.bytesOf(share_) - left_) / type_.bytesOf(1));
    }
    return count;
  }

 private:
  void open(std::size_t index) {
    cursor_.progress().throwIfStopped();
    stream_.reset();
    try {
      file_.emplace(storage_.files[index], cursor_.progress());
    } catch (const InputError& error) {
      throw InputError(cursor_.located(0, fmt::format("its voxels are in {}", error.what())));
    }
    stream_ = storedStream(file_->cursor(), file_->bytes(), storage_, type_, share_);
    index_ = index;
    left_ = type_.bytesOf(share_);
  }

  const Cursor& cursor_;
  const VoxelStorage& storage_;
  SampleType type_;
  std::size_t share_;  ///< Voxels in each file.
  std::size_t index_ = 0;
  std::size_t left_ = 0;  ///< Bytes of the open file's share.
  std::optional<WholeFile> file_;
  StreamPointer stream_;
};

}  // namespace

std::vector<std::string> dataFilesOf(const Cursor& cursor, std::string_view value, std::string_view following) {
  const Words words = splitWords(value);
  std::vector<std::string> names = numberedNames(cursor, words);
  if (!words.empty() && words[0] == "LIST") {
    while (!following.empty() && std::ssize(names) < kMostDataFiles) {
      if (const std::string_view name = trimmed(popLine(following)); !name.empty()) names.emplace_back(name);
    }
  } else if (names.empty() && !words.empty()) {
    names.emplace_back(trimmed(value));
  }
  if (names.empty()) throw InputError(cursor.located(0, "the header names no data file"));
  const std::filesystem::path folder = std::filesystem::path(cursor.path()).parent_path();
  for (std::string& name : names) {
    if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
      throw InputError(cursor.located(0, fmt::format("expected the name of a data file, found {}", excerpt(name))));
    name = (folder / name).string();
  }
  return names;
}

Frame readStoredVoxels(const Cursor& cursor, VolumeHeader header, const VoxelStorage& storage,
                       std::string_view attached) {
  if (storage.encoding == VoxelStorage::Encoding::Text) header.type = kNumberStreamType;
  const std::size_t voxels = checkedVoxelCount(cursor, header.counts());
  if (storage.files.empty())
    return readStream(cursor, header, *storedStream(cursor, attached, storage, header.type, voxels));
  DataFileStream stream(cursor, storage, header.type, voxels);
  return readStream(cursor, header, stream);
}

}  // namespace meander::io
