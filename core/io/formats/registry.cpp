#include <fmt/ranges.h>

#include "core/io/formats/format.hpp"
#include "core/io/trajectory.hpp"
#include "core/io/volumes/raw.hpp"

namespace meander::io {
namespace {

/// In the order of recognition: the more distinctive a format's opening, the earlier.
constexpr std::array kFormats{
    // Volumes. MATLAB's latest files are HDF5 too.
    &kNpy, &kTiff, &kPng, &kNpz, &kMatlab, &kHdf5, &kNrrd, &kVtk, &kVti, &kMetaImage, &kMrc, &kRaw,
    // Trajectories, topologies and molecules.
    &kXtc, &kTrr, &kDcd, &kAmberNetcdf, &kGsd, &kTpr, &kPsf, &kPrmtop, &kSdf, &kMol2,
    // Dumps and structures.
    &kLammpsDump, &kLammpsBinary, &kLammpsData, &kPoscar, &kGro, &kXyz, &kCif, &kPdb, &kTextTable};

std::string knownFormatNames() {
  std::vector<std::string_view> names;
  names.reserve(kFormats.size());
  for (const Format* format : kFormats) names.push_back(format->name);
  return fmt::to_string(fmt::join(names, ", "));
}

/// Why no text format can read this, or empty.
std::string_view obstacleToText(std::string_view head) {
  if (isBlank(head) && head.find('\0') == std::string_view::npos) return "the file is empty but for blank space";
  if (head.starts_with("PK\x03\x04")) return "this is a zip archive or a workbook; unpack it, or save it as CSV";
  if (head.size() > 263 && head.substr(257, 5) == "ustar") return "this is a tar archive; unpack it first";
  if (std::ranges::count(head, '\r') > 1 && std::ranges::count(head, '\n') == 0 &&
      head.find('\0') == std::string_view::npos) {
    return "its lines end in a bare carriage return; save it with LF or CRLF line ends";
  }
  return {};
}

/// Null unless the file is a volume.
const Format* volumeFormatOf(std::string_view head, const std::string& path, const ReadSettings& settings) {
  const auto found = std::ranges::find_if(
      kFormats, [&](const Format* format) { return format->isVolume && format->recognises(head); });
  const Format* format = found != kFormats.end() ? *found : nullptr;
  // MRC needs no signature, so raw labels can pass for its header.
  if ((format == nullptr || format == &kMrc) && isDescribedAsRaw(path, settings)) return &kRaw;
  // They can also pass for a binary dump without a signature.
  if (format == nullptr && lowercase(path).ends_with(".raw") && isBinaryData(head)) return &kRaw;
  return format;
}

}  // namespace

const Format& chooseFormat(std::string_view head, const std::string& path, const ReadSettings& settings) {
  const auto named = std::ranges::find(kFormats, settings.format, &Format::name);
  if (!settings.format.empty() && named == kFormats.end()) {
    throw UsageError(
        fmt::format("unknown file format {}; the formats are {}", excerpt(settings.format), knownFormatNames()));
  }
  if (const Format* volume = settings.format.empty() ? volumeFormatOf(head, path, settings) : nullptr) return *volume;
  const std::string_view obstacle = obstacleToText(head);
  if (named != kFormats.end() && (obstacle.empty() || (*named)->binary)) return **named;
  if (!obstacle.empty()) throw InputError(fmt::format("{}: {}", path, obstacle));
  for (const Format* format : kFormats) {
    if (format->recognises(head)) return *format;
  }
  if (isBinaryData(head)) {
    throw InputError(
        fmt::format("{}: found binary data that Meander does not recognise; if these are bare voxels, "
                    "give --shape X,Y,Z and --dtype. The formats are {}",
                    path, knownFormatNames()));
  }
  const std::string found = isJson(head) ? "JSON" : excerpt(popLine(head));
  throw InputError(
      fmt::format("{}, line 1: unknown format: expected one of {}, found {}", path, knownFormatNames(), found));
}

}  // namespace meander::io

namespace meander {

std::vector<FormatInfo> readableFormats() {
  std::vector<FormatInfo> formats;
  for (const io::Format* format : io::kFormats) {
    const io::Words patterns = io::splitWords(format->patterns);
    formats.push_back(
        {std::string(format->name), std::string(format->title), {patterns.begin(), patterns.end()}, format->isVolume});
  }
  return formats;
}

std::string formatTitleOf(std::string_view head) {
  for (const io::Format* format : io::kFormats) {
    if (format->recognises(head)) return std::string(format->title);
  }
  return {};
}

}  // namespace meander
