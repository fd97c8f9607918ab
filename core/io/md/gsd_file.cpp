#include "core/io/md/gsd_file.hpp"

#include "core/io/limits.hpp"
#include "core/io/parsing/binary.hpp"

namespace meander::io {
namespace {

constexpr std::uint64_t kLargestGsdOffset = std::uint64_t{1} << 50;
constexpr std::size_t kGsdNameBytes = 64;
constexpr std::size_t kGsdEntryBytes = 32;

std::string_view untilNul(std::string_view text) { return text.substr(0, text.find('\0')); }

/// Version 1 gives each name 64 bytes, and version 2 only what it needs.
std::vector<std::string> gsdNames(std::string_view block, bool arePadded) {
  std::vector<std::string> names;
  while (!untilNul(block).empty()) {
    names.emplace_back(untilNul(block));
    block.remove_prefix(std::min(block.size(), arePadded ? kGsdNameBytes : names.back().size() + 1));
  }
  return names;
}

SampleType gsdType(int code) {
  using enum SampleType::Kind;
  static constexpr SampleType kTypes[] = {{Unsigned, 8}, {Unsigned, 16}, {Unsigned, 32}, {Unsigned, 64},
                                          {Signed, 8},   {Signed, 16},   {Signed, 32},   {Signed, 64},
                                          {Real, 32},    {Real, 64},     {Unsigned, 8}};
  SampleType type = kTypes[code - 1];
  type.swapped = std::endian::native != std::endian::little;
  return type;
}

}  // namespace

GsdFile::GsdFile(Cursor& cursor, std::span<const std::string_view> names) {
  if (cursor.bytes(kGsdMagic.size(), "the header") != kGsdMagic)
    throw InputError(cursor.located(0, "expected the header of a GSD file"));
  const BinaryFields header{cursor, std::endian::little};
  const auto indexOffset = header.within<std::uint64_t>(0, kLargestGsdOffset, "the place of the index");
  const auto indexEntries = header.within<std::uint64_t>(0, kLargestGsdOffset, "the length of the index");
  const auto namesOffset = header.within<std::uint64_t>(0, kLargestGsdOffset, "the place of the names");
  const auto namesEntries = header.within<std::uint64_t>(0, kMebibyte, "the length of the names");
  header.next<std::uint32_t>("the schema's version");
  const std::uint32_t version = header.within<std::uint32_t>(0, 0x2ffff, "version 1 or 2") >> 16;
  cursor.bytes(kGsdNameBytes, "the writer's name");
  schema_ = untilNul(cursor.bytes(kGsdNameBytes, "the schema's name"));

  ByteSource& source = cursor.source();
  const std::vector<std::string> nameOfId =
      gsdNames(source.view(namesOffset, namesEntries * kGsdNameBytes, cursor.progress()), version < 2);
  Cursor index(source, cursor.path(), {indexOffset}, cursor.progress());
  const BinaryFields entry{index, std::endian::little};
  for (std::uint64_t k = 0; k < indexEntries; ++k) {
    // The entries that are not yet in use have the offset 0.
    if (const std::string_view next = index.peek(kGsdEntryBytes);
        next.size() == kGsdEntryBytes && loadNumber<std::uint64_t>(next.substr(16), entry.order) == 0) {
      break;
    }
    Chunk chunk;
    chunk.frame =
        entry.within<std::uint64_t>(std::max<std::uint64_t>(frameCount_, 1) - 1, indexEntries, "a frame's number");
    chunk.rows = entry.next<std::uint64_t>("a chunk's rows");
    chunk.offset = entry.within<std::uint64_t>(0, kLargestGsdOffset, "a chunk's place");
    chunk.columns = entry.next<std::uint32_t>("a chunk's columns");
    const std::uint16_t id = entry.next<std::uint16_t>("a chunk's name");
    chunk.type = gsdType(entry.within<std::uint8_t>(1, 11, "a chunk's type"));
    entry.next<std::uint8_t>("a chunk's flags");
    if (id >= nameOfId.size() || chunk.columns == 0 || chunk.rows > kLargestGsdOffset / chunk.columns)
      throw InputError(cursor.located(0, fmt::format("entry {} of the index is damaged", k)));
    frameCount_ = chunk.frame + 1;
    if (std::ranges::count(names, nameOfId[id]) > 0) chunks_[nameOfId[id]].push_back(chunk);
  }
}

const GsdFile::Chunk* GsdFile::find(std::string_view name, std::uint64_t frame) const {
  const auto named = chunks_.find(name);
  if (named == chunks_.end()) return nullptr;
  const auto found = std::ranges::lower_bound(named->second, frame, {}, &Chunk::frame);
  return found != named->second.end() && found->frame == frame ? &*found : nullptr;
}

std::string_view GsdFile::bytesOf(const Cursor& cursor, const Chunk& chunk) {
  const std::size_t size = chunk.type.bytesOf(chunk.rows * chunk.columns);
  const std::string_view bytes = cursor.source().view(chunk.offset, size, cursor.progress());
  if (bytes.size() < size) throw CutOff(cursor.located(0, "cut off: the file ends within the frame"));
  return bytes;
}

}  // namespace meander::io
