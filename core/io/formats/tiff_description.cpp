#include "core/io/formats/tiff_description.hpp"

#include <fmt/ranges.h>

#include <cmath>

namespace meander::io {
namespace {

/// What stands between the first `before` and the next of `ends`; empty without one.
std::string_view describedText(std::string_view text, std::string_view before, std::string_view ends) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  return trimmed(text.substr(0, text.find_first_of(ends)));
}

std::optional<double> describedLength(std::optional<double> value) {
  return value && std::abs(*value) > 1e-30 && std::abs(*value) < 1e30 ? std::optional(std::abs(*value)) : std::nullopt;
}

std::string usualUnit(std::string_view unit) {
  for (const std::string_view name : {"micron", "microns", "um", "\\u00B5m", "\\u00b5m", "\xb5m", "µm", "&#181;m"}) {
    if (unit == name) return "µm";
  }
  if (unit == "Å" || unit == "\\u00C5" || unit == "\xc5" || lowercase(unit) == "angstrom") return "Å";
  const bool isPlain = unit.size() <= 16 && std::ranges::all_of(unit, isLetter) && !unit.starts_with("pixel");
  return isPlain ? std::string(unit) : std::string();
}

struct PageAxis {
  std::string_view name;
  std::string_view length;
};

/// Programs confuse slices, channels and times, so any one of them is taken as z.
void setPageAxis(const TiffFile& file, std::span<const PageAxis> axes, TiffDescription& description) {
  std::vector<std::string> longAxes;
  for (const PageAxis& axis : axes) {
    const std::int64_t length = toInteger(axis.length).value_or(1);
    if (length <= 1) continue;
    longAxes.push_back(fmt::format("{} {}", length, axis.name));
    description.pageAxis = axis.name;
    description.pages = length;
  }
  if (longAxes.size() > 1) {
    file.fail(
        fmt::format("the stack has more than three axes ({}); save one volume to a file", fmt::join(longAxes, " × ")));
  }
}

TiffDescription describeImageJ(const TiffFile& file, std::string_view text) {
  const auto value = [&](std::string_view key) { return describedText(text, fmt::format("\n{}=", key), "\n"); };
  TiffDescription description{.mayOmitPages = true};
  const std::array<PageAxis, 3> axes{
      {{"channels", value("channels")}, {"slices", value("slices")}, {"time points", value("frames")}}};
  setPageAxis(file, axes, description);
  if (const auto images = toInteger(value("images"))) description.pages = images;

  const auto depth = describedLength(toReal(value("spacing")));
  description.givesDepth = depth.has_value();
  description.lengthUnit = usualUnit(value("unit"));
  if (!depth && value("unit").empty()) return description;
  for (const std::string_view key : {"yunit", "zunit"}) {
    if (!value(key).empty() && usualUnit(value(key)) != description.lengthUnit) description.mixesUnits = true;
  }
  // A resolution is a rounded fraction, so a pixel that is nearly as wide as deep is meant to be a cube.
  const auto width = [&](std::uint32_t tag) {
    const auto resolution = describedLength(file.tag<float>(tag));
    const double length = resolution ? *toReal(fmt::format("{:.6g}", 1 / *resolution)) : 1;
    return depth && std::abs(length / *depth - 1) < 1e-4 ? *depth : length;
  };
  description.spacing = {width(TIFFTAG_XRESOLUTION), width(TIFFTAG_YRESOLUTION), depth.value_or(1)};
  return description;
}

TiffDescription describeOme(const TiffFile& file, std::string_view text) {
  const auto value = [&](std::string_view key) { return describedText(text, fmt::format(" {}=\"", key), "\""); };
  TiffDescription description;
  const std::array<PageAxis, 3> axes{
      {{"channels", value("SizeC")}, {"slices", value("SizeZ")}, {"time points", value("SizeT")}}};
  setPageAxis(file, axes, description);
  description.pages = description.pages.value_or(1);

  Vec3 spacing{1, 1, 1};
  for (int axis = 0; axis < 3; ++axis) {
    const std::string key = fmt::format("PhysicalSize{}", "XYZ"[axis]);
    const auto length = describedLength(toReal(value(key)));
    if (!length && axis < 2) return description;
    if (!length) continue;
    const std::string unit = value(key + "Unit").empty() ? "µm" : usualUnit(value(key + "Unit"));
    if (axis == 0) description.lengthUnit = unit;
    description.mixesUnits = description.mixesUnits || unit != description.lengthUnit;
    description.givesDepth = axis == 2;
    spacing[axis] = *length;
  }
  description.spacing = spacing;
  return description;
}

/// {"shape": [20, 30, 40]}, whose last two lengths are a page's.
TiffDescription describeShaped(const TiffFile& file, std::string_view text) {
  std::string lengths(describedText(text, "[", "]"));
  std::ranges::replace(lengths, ',', ' ');
  Words words = splitWords(lengths);
  if (!words.empty() && words.back() == "1" && file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH) != 1) words.pop_back();
  std::vector<PageAxis> axes;
  for (std::size_t k = 0; k + 2 < words.size(); ++k) axes.push_back({"slices", words[k]});
  TiffDescription description{.mayOmitPages = text.find(R"("truncated": true)") != std::string_view::npos};
  setPageAxis(file, axes, description);
  return description;
}

}  // namespace

TiffDescription describeTiff(const TiffFile& file) {
  const char* tag = file.tag<const char*>(TIFFTAG_IMAGEDESCRIPTION);
  const std::string_view text = tag != nullptr ? tag : "";
  if (text.starts_with("ImageJ=") || text.starts_with("SCIFIO=")) return describeImageJ(file, text);
  if (text.find("<OME") != std::string_view::npos) return describeOme(file, text);
  return text.starts_with(R"({"shape":)") ? describeShaped(file, text) : TiffDescription();
}

}  // namespace meander::io
