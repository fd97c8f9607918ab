#include "core/io/volumes/raw.hpp"

#include <fmt/ranges.h>

#include <filesystem>

#include "core/io/bytes/whole_file.hpp"
#include "core/io/volumes/stored_voxels.hpp"
#include "core/io/volumes/volume_reader.hpp"

namespace meander::io {
namespace {

bool headerNames(const std::filesystem::path& header, const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(header, error)) return false;
  try {
    const WholeFile file(header.string(), {});
    const auto dataFiles = kNrrd.recognises(file.bytes()) ? nrrdDataFiles : metaImageDataFiles;
    const std::vector<std::string> files = dataFiles(file.cursor(), file.bytes());
    return files.size() == 1 && std::filesystem::equivalent(files[0], path, error);
  } catch (const InputError&) {
    return false;
  }
}

/// Of scan.raw.gz that may be scan.raw.gz.mhd, scan.raw.mhd or scan.mhd, or the like for NRRD. Empty if there is none.
std::string headerBeside(const std::string& path) {
  for (std::filesystem::path stem = path;; stem.replace_extension()) {
    for (const char* extension : {".mhd", ".nhdr"}) {
      if (std::string header = stem.string() + extension; headerNames(header, path)) return header;
    }
    if (!stem.has_extension()) return {};
  }
}

Frame readThroughHeader(const std::string& path, const ReadSettings& settings, const Progress& progress) {
  const WholeFile header(path, progress);
  Cursor cursor = header.cursor();
  Frame frame = (kNrrd.recognises(header.bytes()) ? kNrrd : kMetaImage).makeReader(settings)->parse(cursor, 0);
  frame.notices.push_back(Notice::info(Notice::Topic::File, fmt::format("The header {} describes the file.", path)));
  return frame;
}

Frame readRaw(const Cursor& cursor, std::string_view bytes, const ReadSettings& settings) {
  if (settings.shape.empty() || settings.dtype.empty()) {
    const bool isUndescribed = settings.shape.empty() && settings.dtype.empty();
    if (const std::string header = isUndescribed ? headerBeside(cursor.path()) : ""; !header.empty())
      return readThroughHeader(header, settings, cursor.progress());
    throw InputError(cursor.located(
        0, fmt::format("a raw file does not say how its {} bytes are laid out; give both --shape X,Y,Z and --dtype, "
                       "such as uint8, or put its .mhd or .nhdr header beside it",
                       bytes.size())));
  }
  if (settings.shape.size() != 2 && settings.shape.size() != 3)
    throw UsageError(fmt::format("expected 2 or 3 lengths for --shape, found {}", fmt::join(settings.shape, ",")));
  VolumeHeader header{.type = sampleTypeNamed(settings.dtype)};
  std::ranges::copy(settings.shape, header.lengths.begin());
  const std::size_t needed = header.type.bytesOf(checkedVoxelCount(cursor, header.lengths));
  if (needed != bytes.size()) {
    throw InputError(
        cursor.located(0, fmt::format("{} voxels of {} take {} bytes, but the file has {}; check --shape and --dtype",
                                      fmt::join(settings.shape, " × "), settings.dtype, needed, bytes.size())));
  }
  return readStream(cursor, header, *plainStream(bytes));
}

bool isNeverRecognised(std::string_view) { return false; }

}  // namespace

SampleType sampleTypeNamed(std::string_view dtype) {
  using enum SampleType::Kind;
  static constexpr std::pair<SampleType, std::string_view> kNames[] = {{{Unsigned, 8}, "uint8 u1 ubyte B bool b1 ?"},
                                                                       {{Signed, 8}, "int8 i1 byte b"},
                                                                       {{Unsigned, 16}, "uint16 u2 ushort H"},
                                                                       {{Signed, 16}, "int16 i2 short h"},
                                                                       {{Unsigned, 32}, "uint32 u4 uintc I"},
                                                                       {{Signed, 32}, "int32 i4 intc i"},
                                                                       {{Unsigned, 64}, "uint64 u8 uint Q"},
                                                                       {{Signed, 64}, "int64 i8 int q"},
                                                                       {{Real, 16}, "float16 f2 half e"},
                                                                       {{Real, 32}, "float32 f4 single f"},
                                                                       {{Real, 64}, "float64 f8 double float d"}};
  const std::string_view name = dtype.substr(dtype.find_first_of("<>=|") == 0 ? 1 : 0);
  for (const auto& [type, names] : kNames) {
    if (std::ranges::count(splitWords(names), name) == 0) continue;
    if (dtype.starts_with('>')) return bigEndian(type);
    return dtype.starts_with('<') ? littleEndian(type) : type;
  }
  throw UsageError(
      fmt::format("unknown voxel type {} (--dtype); give one of NumPy's, such as uint8, int16, float32, or >u2 for "
                  "the highest byte first",
                  excerpt(dtype)));
}

bool isDescribedAsRaw(const std::string& path, const ReadSettings& settings) {
  return !settings.shape.empty() || !settings.dtype.empty() || !headerBeside(path).empty();
}

bool isBinaryData(std::string_view head) {
  return std::ranges::any_of(head, [](unsigned char c) { return c < '\t' || c == 0xff; });
}

const Format kRaw = volumeFormat<readRaw>("raw", "Raw voxels", "*.raw", isNeverRecognised);

}  // namespace meander::io
