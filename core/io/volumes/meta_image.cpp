#include <fmt/ranges.h>
#include <metaImage.h>

#include <fstream>
#include <iostream>
#include <mutex>
#include <set>
#include <sstream>

#include "core/io/volumes/arrays.hpp"
#include "core/io/volumes/stored_voxels.hpp"
#include "core/io/volumes/volume_reader.hpp"

namespace meander::io {
namespace {

/// MetaIO copies values into buffers of fixed size and fills a short file up with zeros, so it gets only the fields
/// that describe the voxels.
struct MetaImageParts {
  std::string fields;
  std::set<std::string_view> keys;
  std::string_view dataFile;   ///< The value of the last field.
  std::string_view following;  ///< What comes after that field.
};

bool describesMetaVoxels(std::string_view key) {
  static const Words kKeys = splitWords(
      "NDims DimSize ElementType ElementNumberOfChannels ElementSpacing ElementSize DistanceUnits HeaderSize "
      "BinaryData BinaryDataByteOrderMSB ElementByteOrderMSB CompressedData TransformMatrix");
  return std::ranges::count(kKeys, key) > 0;
}

/// Empty unless lines of "key = value" lead to the last field.
std::optional<MetaImageParts> splitMetaImage(std::string_view bytes) {
  constexpr std::size_t kLongestValue = 400;
  MetaImageParts parts;
  while (!bytes.empty()) {
    const std::string_view line = trimmed(popLine(bytes));
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos) break;
    const std::string_view key = trimmed(line.substr(0, equals));
    const std::string_view value = trimmed(line.substr(equals + 1));
    if (key == "ElementDataFile") {
      parts.dataFile = value;
      parts.following = bytes;
      return parts;
    }
    if (!describesMetaVoxels(key) || value.empty() || !parts.keys.insert(key).second) continue;
    if (value.size() > kLongestValue) break;
    // MetaIO needs the number of axes before any field that has a value for each.
    parts.fields.insert(key == "NDims" ? 0 : parts.fields.size(), fmt::format("{} = {}\n", key, value));
    if (key == "NDims" && !(toInteger(value) >= 1 && toInteger(value) <= 5)) break;
  }
  return std::nullopt;
}

/// Takes what MetaIO prints. Meander itself does not write through these streams.
class CapturedConsole {
 public:
  CapturedConsole() = default;
  ~CapturedConsole() {
    std::cout.rdbuf(output_);
    std::cerr.rdbuf(errors_);
  }
  CapturedConsole(const CapturedConsole&) = delete;
  CapturedConsole& operator=(const CapturedConsole&) = delete;

  std::string firstLine() const { return text_.str().substr(0, text_.str().find('\n')); }

 private:
  static inline std::mutex mutex;
  std::scoped_lock<std::mutex> lock_{mutex};
  std::stringbuf text_;
  std::streambuf* output_ = std::cout.rdbuf(&text_);
  std::streambuf* errors_ = std::cerr.rdbuf(&text_);
};

void parseMetaFields(const Cursor& cursor, const std::string& fields, MetaImage& image) {
  const CapturedConsole console;
  std::stringbuf text(fields + "ElementDataFile = LOCAL\n");
  std::ifstream stream;  // MetaIO asks for a file's stream, but only reads from its buffer.
  stream.std::istream::rdbuf(&text);
  if (!image.ReadStream(0, &stream, false))
    throw InputError(cursor.located(0, fmt::format("the header is damaged (MetaIO: {:?})", console.firstLine())));
}

SampleType metaSampleType(const Cursor& cursor, const MetaImage& image) {
  const MET_ValueEnumType code = image.ElementType();
  if (code < MET_CHAR || code > MET_DOUBLE)
    throw InputError(cursor.located(0, "expected an ElementType of single numbers, such as MET_UCHAR or MET_FLOAT"));
  if (image.ElementNumberOfChannels() != 1) {
    throw InputError(cursor.located(0, fmt::format("a voxel has {} channels; a volume needs one number to a voxel",
                                                   image.ElementNumberOfChannels())));
  }
  SampleType type{.bits = 8 * MET_ValueTypeSize[code]};
  for (const MET_ValueEnumType kind : {MET_CHAR, MET_SHORT, MET_INT, MET_LONG, MET_LONG_LONG}) {
    if (code == kind) type.kind = SampleType::Kind::Signed;
  }
  if (code == MET_FLOAT || code == MET_DOUBLE) type.kind = SampleType::Kind::Real;
  return image.BinaryDataByteOrderMSB() ? bigEndian(type) : littleEndian(type);
}

VolumeHeader metaImageHeader(const Cursor& cursor, const MetaImageParts& parts, const MetaImage& image) {
  const ArrayShape shape(image.DimSize(), image.DimSize() + image.NDims());
  const std::vector<std::size_t> axes = volumeAxesOf(shape);
  if (axes.empty())
    throw InputError(cursor.located(0, fmt::format("expected 2 or 3 axes, found DimSize {}", fmt::join(shape, " "))));
  VolumeHeader header{.type = metaSampleType(cursor, image), .lengths = volumeCountsOf(shape)};
  const bool tellsSpacing = parts.keys.contains("ElementSpacing") || parts.keys.contains("ElementSize");
  const char* unit = image.DistanceUnits() == MET_DISTANCE_UNITS_UNKNOWN ? "" : image.DistanceUnitsName();
  std::array<Vec3, 3> directions{};
  for (std::size_t k = 0; k < axes.size(); ++k) {
    const auto axis = static_cast<int>(axes[k]);
    if (tellsSpacing) header.edges[k] = voxelEdge(image.ElementSpacing(axis), unit);
    for (int part = 0; part < std::min(3, image.NDims()); ++part)
      directions[k][part] = image.TransformMatrix(axis, part);
  }
  header.skewed = isSkewed(directions);
  return header;
}

Frame readMetaImage(const Cursor& cursor, std::string_view bytes, const ReadSettings&) {
  const auto parts = splitMetaImage(bytes);
  if (!parts) throw InputError(cursor.located(0, "expected a header of \"key = value\" lines, up to ElementDataFile"));
  MetaImage image;
  parseMetaFields(cursor, parts->fields, image);
  VoxelStorage storage{.skippedBytes = image.HeaderSize(), .files = metaImageDataFiles(cursor, bytes)};
  if (image.CompressedData()) storage.encoding = VoxelStorage::Encoding::Deflate;
  if (!image.BinaryData()) storage.encoding = VoxelStorage::Encoding::Text;
  // HeaderSize counts from the start of the file.
  const std::string_view attached = storage.skippedBytes > 0 ? bytes : parts->following;
  return readStoredVoxels(cursor, metaImageHeader(cursor, *parts, image), storage, attached);
}

bool looksLikeMetaImage(std::string_view head) { return splitMetaImage(head).has_value(); }

}  // namespace

std::vector<std::string> metaImageDataFiles(const Cursor& cursor, std::string_view bytes) {
  const auto parts = splitMetaImage(bytes);
  if (!parts || lowercase(parts->dataFile) == "local") return {};
  return dataFilesOf(cursor, parts->dataFile, parts->following);
}

const Format kMetaImage =
    volumeFormat<readMetaImage>("metaimage", "MetaImage volume", "*.mhd *.mha", looksLikeMetaImage);

}  // namespace meander::io
