#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <clocale>

#include "core/io/formats/npy_header.hpp"
#include "core/io/volumes/arrays.hpp"
#include "core/io/volumes/slabs.hpp"
#include "core/io/volumes/volume_reader.hpp"

namespace meander::io {
namespace {

constexpr std::string_view kNpySuffix = ".npy";

/// libarchive drops a name that the thread's locale cannot spell.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  ~Utf8Locale() {
    uselocale(earlier_);
    if (utf8_ != nullptr) freelocale(utf8_);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;

 private:
  locale_t utf8_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t earlier_ = uselocale(utf8_);
};

/// Gives the bytes of a zip archive's current member.
class ZipStream final : public ByteStream {
 public:
  ZipStream(const Cursor& cursor, std::string_view bytes) : cursor_(cursor) {
    archive_read_support_format_zip(archive_.get());
    if (archive_read_open_memory(archive_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK) fail();
  }

  /// Moves to the next member that is an array, and returns the array's name.
  std::optional<std::string> nextArray() {
    const Utf8Locale locale;
    while (true) {
      cursor_.progress().throwIfStopped();
      const int status = archive_read_next_header(archive_.get(), &entry_);
      if (status == ARCHIVE_EOF) return std::nullopt;
      if (status < ARCHIVE_WARN) fail();
      const char* path = archive_entry_pathname(entry_);
      const std::string_view name = path != nullptr ? path : "unnamed.npy";
      if (name.ends_with(kNpySuffix)) return std::string(name.substr(0, name.size() - kNpySuffix.size()));
    }
  }

  std::optional<std::uint64_t> memberSize() const {
    if (archive_entry_size_is_set(entry_) == 0) return std::nullopt;
    return archive_entry_size(entry_);
  }

  std::size_t read(std::span<char> out) override {
    std::size_t count = 0;
    while (count < out.size()) {
      const la_ssize_t more = archive_read_data(archive_.get(), &out[count], out.size() - count);
      if (more < 0) fail();
      if (more == 0) break;
      count += more;
    }
    return count;
  }

 private:
  [[noreturn]] void fail() const {
    const char* reason = archive_error_string(archive_.get());
    throw InputError(cursor_.located(0, fmt::format("the archive is damaged or cut off (libarchive: {:?})",
                                                    trimmed(reason != nullptr ? reason : "no reason"))));
  }

  const Cursor& cursor_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  archive_entry* entry_ = nullptr;
};

struct NpzMember {
  NpyHeader header;
  std::size_t headerBytes = 0;
};

/// Empty for a member that is no array of plain numbers.
std::optional<NpzMember> npzMemberOf(const Cursor& cursor, ZipStream& zip) {
  std::string head(4096, '\0');  // Only the header of records is longer.
  head.resize(zip.read(head));
  ViewSource source(head);
  Cursor member(source, cursor.path(), {}, cursor.progress());
  try {
    NpyHeader header = readNpyHeader(member);
    return NpzMember{std::move(header), member.place().offset};
  } catch (const Error&) {
    return std::nullopt;
  }
}

Frame readNpz(const Cursor& cursor, std::string_view bytes, const ReadSettings& settings) {
  std::vector<ArrayEntry> arrays;
  std::vector<NpzMember> members;
  ZipStream listing(cursor, bytes);
  while (const auto name = listing.nextArray()) {
    const auto member = npzMemberOf(cursor, listing);
    members.push_back(member.value_or(NpzMember()));
    arrays.push_back({*name, members.back().header.shape, member ? "" : "holds no plain numbers"});
  }
  const std::size_t chosen = chooseArray(cursor, arrays, settings);
  const auto& [npy, headerBytes] = members[chosen];
  const VolumeHeader header = arrayHeader(arrays[chosen], npy.type, npy.fortranOrder);
  const std::size_t voxels = checkedVoxelCount(cursor, header.counts());

  ZipStream zip(cursor, bytes);
  for (std::size_t k = 0; k <= chosen; ++k) zip.nextArray();
  if (const auto size = zip.memberSize())
    checkVoxelsFound(cursor, voxels, (*size - std::min<std::uint64_t>(*size, headerBytes)) / npy.type.bytesOf(1));
  checkDeflatedSize(cursor, npy.type.bytesOf(voxels), bytes.size());
  std::string skipped(headerBytes, '\0');
  zip.read(skipped);
  return readStream(cursor, header, zip);
}

/// A zip archive whose first member is named like an array.
bool looksLikeNpz(std::string_view head) {
  constexpr std::size_t kNameLengthAt = 26;
  constexpr std::size_t kNameAt = 30;
  if (!head.starts_with("PK\x03\x04") || head.size() < kNameAt) return false;
  const auto length = static_cast<std::size_t>(littleEndian({.bits = 16}).valueAt(&head[kNameLengthAt], 0));
  return head.substr(kNameAt, length).ends_with(kNpySuffix);
}

}  // namespace

const Format kNpz = volumeFormat<readNpz>("npz", "NumPy archive", "*.npz", looksLikeNpz);

}  // namespace meander::io
