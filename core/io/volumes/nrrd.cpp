#include <NrrdIO.h>
#include <fmt/ranges.h>

#include <cmath>
#include <mutex>

#include "core/io/limits.hpp"
#include "core/io/volumes/arrays.hpp"
#include "core/io/volumes/stored_voxels.hpp"
#include "core/io/volumes/volume_reader.hpp"

namespace meander::io {
namespace {

/// NrrdIO would open whatever a header names and hold the whole array, so it gets only the fields that describe it.
struct NrrdParts {
  std::string fields;
  std::vector<std::string> files;
  std::string_view attached;
  bool isBzip2 = false;  ///< ITK's build of NrrdIO lacks it.
};

NrrdParts splitNrrd(const Cursor& cursor, std::string_view bytes) {
  // NrrdIO quotes lines in its messages, which it builds in buffers of fixed size.
  constexpr std::size_t kLongestField = 512;
  NrrdParts parts;
  while (!bytes.empty()) {
    std::string_view line = trimmed(popLine(bytes));
    if (line.empty()) break;
    const std::size_t colon = std::min(line.find(':'), line.size());
    const std::string key = lowercase(line.substr(0, colon));
    const std::string_view value = trimmed(line.substr(std::min(colon + 1, line.size())));
    if (line.starts_with('#') || line.substr(colon).starts_with(":=") || key == "content") continue;
    if (key == "data file" || key == "datafile") {
      parts.files = dataFilesOf(cursor, value, bytes);
      if (splitWords(value)[0] == "LIST") break;
      continue;
    }
    if (key == "encoding" && (lowercase(value) == "bzip2" || lowercase(value) == "bz2")) {
      parts.isBzip2 = true;
      line = "encoding: raw";
    }
    if (line.size() > kLongestField || line.find_first_of(std::string_view("\0\r", 2)) != std::string_view::npos ||
        parts.fields.size() > kMebibyte) {
      throw InputError(cursor.located(0, fmt::format("expected a field of the header, found {}", excerpt(line))));
    }
    parts.fields.append(line).push_back('\n');
  }
  parts.attached = bytes;
  return parts;
}

/// The fields of a header, as NrrdIO understands them.
struct NrrdFields {
  NrrdFields(const Cursor& cursor, const std::string& text) {
    static std::mutex mutex;  // NrrdIO collects its errors in global lists.
    const std::scoped_lock lock(mutex);
    nrrdStateVerboseIO = 0;
    state->skipData = 1;
    if (nrrdStringRead(array.get(), text.c_str(), state.get()) == 0) return;
    const std::unique_ptr<char, void (*)(void*)> messages(biffGetDone(NRRD), std::free);
    // Each line is "[nrrd] function: cause", and the last is the deepest.
    std::string_view reason = trimmed(messages.get());
    reason.remove_prefix(reason.rfind('\n') + 1);
    if (const std::size_t colon = reason.find(": "); colon != std::string_view::npos) reason.remove_prefix(colon + 2);
    throw InputError(cursor.located(0, fmt::format("the header is damaged (NrrdIO: {:?})", reason)));
  }

  std::unique_ptr<Nrrd, Nrrd* (*)(Nrrd*)> array{nrrdNew(), nrrdNuke};
  std::unique_ptr<NrrdIoState, NrrdIoState* (*)(NrrdIoState*)> state{nrrdIoStateNew(), nrrdIoStateNix};
};

SampleType nrrdSampleType(const Cursor& cursor, const NrrdFields& fields) {
  const int code = fields.array->type;
  if (code == nrrdTypeBlock) throw InputError(cursor.located(0, "the voxels are blocks; a volume needs numbers"));
  SampleType type{.bits = 8 * static_cast<int>(nrrdTypeSize[code])};
  if (nrrdTypeIsUnsigned[code] == 0) type.kind = SampleType::Kind::Signed;
  if (nrrdTypeIsIntegral[code] == 0) type.kind = SampleType::Kind::Real;
  return fields.state->endian == airEndianBig ? bigEndian(type) : littleEndian(type);
}

/// Sets the lengths and edges.
void describeNrrdAxes(const Cursor& cursor, const Nrrd& array, VolumeHeader& header) {
  ArrayShape shape;
  for (const NrrdAxisInfo& axis : std::span(array.axis, array.dim)) {
    shape.push_back(static_cast<std::int64_t>(axis.size));
    const bool isChannel = axis.kind > nrrdKindList;
    if (isChannel && axis.size > 1) {
      throw InputError(
          cursor.located(0, fmt::format("a voxel has {} channels; a volume needs one number to a voxel", axis.size)));
    }
  }
  const std::vector<std::size_t> axes = volumeAxesOf(shape);
  if (axes.empty())
    throw InputError(cursor.located(0, fmt::format("expected 2 or 3 axes, found sizes {}", fmt::join(shape, " "))));
  header.lengths = volumeCountsOf(shape);

  std::array<Vec3, 3> directions{};
  for (std::size_t k = 0; k < axes.size(); ++k) {
    const NrrdAxisInfo& axis = array.axis[axes[k]];
    double length = axis.spacing;
    const char* unit = axis.units;
    if (array.spaceDim > 0 && std::isfinite(axis.spaceDirection[0])) {
      for (int part = 0; part < std::min(3, static_cast<int>(array.spaceDim)); ++part)
        directions[k][part] = axis.spaceDirection[part];
      length = norm(directions[k]);
      // The units are those of the space's axes, and the nearest of them is taken.
      const std::span<const double> parts(axis.spaceDirection, array.spaceDim);
      unit =
          array.spaceUnits[std::ranges::max_element(parts, {}, [](double x) { return std::abs(x); }) - parts.begin()];
    }
    header.edges[k] = voxelEdge(length, unit != nullptr ? unit : "");
  }
  header.skewed = isSkewed(directions);
}

VoxelStorage::Encoding nrrdEncodingOf(const Cursor& cursor, const NrrdIoState& state) {
  if (state.encoding == nrrdEncodingRaw) return VoxelStorage::Encoding::Raw;
  if (state.encoding == nrrdEncodingAscii) return VoxelStorage::Encoding::Text;
  if (state.encoding == nrrdEncodingGzip) return VoxelStorage::Encoding::Deflate;
  throw InputError(cursor.located(
      0, fmt::format("expected the encoding raw, gzip, bzip2 or ascii, found {}", state.encoding->name)));
}

bool looksLikeNrrd(std::string_view head) { return head.starts_with("NRRD00"); }

Frame readNrrd(const Cursor& cursor, std::string_view bytes, const ReadSettings&) {
  if (!looksLikeNrrd(bytes))
    throw InputError(cursor.located(1, fmt::format("expected NRRD000…, found {}", excerpt(popLine(bytes)))));
  const NrrdParts parts = splitNrrd(cursor, bytes);
  const NrrdFields fields(cursor, parts.fields);
  VolumeHeader header{.type = nrrdSampleType(cursor, fields)};
  describeNrrdAxes(cursor, *fields.array, header);
  const VoxelStorage storage{
      .encoding = parts.isBzip2 ? VoxelStorage::Encoding::Bzip2 : nrrdEncodingOf(cursor, *fields.state),
      .skippedLines = fields.state->lineSkip,
      .skippedBytes = fields.state->byteSkip,
      .skipsUnpackedBytes = true,
      .files = parts.files};
  return readStoredVoxels(cursor, header, storage, parts.attached);
}

}  // namespace

std::vector<std::string> nrrdDataFiles(const Cursor& cursor, std::string_view bytes) {
  return splitNrrd(cursor, bytes).files;
}

const Format kNrrd = volumeFormat<readNrrd>("nrrd", "NRRD volume", "*.nrrd *.nhdr", looksLikeNrrd);

}  // namespace meander::io
