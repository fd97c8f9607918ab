#include "core/io/formats/tiff_description.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

namespace meander::io {
namespace {

/// What stands between the first `before` and the next of `ends`; empty without one.
std::string_view describedText(std::string_view text, std::string_view before, std::string_view ends) {
  const std::size_t start = text.find(before);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + before.size());
  return trimmed(text.substr(0, text.find_first_of(ends)));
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

std::string_view propertyOf(std::string_view text, std::string_view key) {
  return describedText(text, fmt::format("\n{}=", key), "\n");
}

/// SCIFIO lists the axes, and their scales and units. An axis that was never calibrated has the scale 1 and no unit.
VoxelEdges scifioEdges(std::string_view text) {
  const auto popItem = [](std::string_view& list) {
    const std::string_view item = list.substr(0, list.find(','));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
    return trimmed(item);
  };
  std::string_view scales = propertyOf(text, "scales");
  std::string_view units = propertyOf(text, "units");
  VoxelEdges edges;
  for (std::string_view axes = propertyOf(text, "axes"); !axes.empty();) {
    const std::string_view name = popItem(axes);
    const auto edge = voxelEdge(toReal(popItem(scales)), popItem(units));
    if (name == "X" || name == "Y" || name == "Z") edges[name[0] - 'X'] = edge;
  }
  const bool hasUnit = std::ranges::any_of(edges, [](const auto& edge) { return edge && !edge->unit.empty(); });
  const bool allOne = std::ranges::all_of(edges, [](const auto& edge) { return !edge || edge->length == 1; });
  for (auto& edge : edges) {
    if (edge && edge->length == 1 && edge->unit.empty() && (hasUnit || allOne)) edge.reset();
  }
  return edges;
}

TiffDescription describeImageJ(const TiffFile& file, std::string_view text) {
  const auto value = [&](std::string_view key) { return propertyOf(text, key); };
  TiffDescription description{.mayOmitPages = true};
  const std::array<PageAxis, 3> axes{
      {{"channels", value("channels")}, {"slices", value("slices")}, {"time points", value("frames")}}};
  setPageAxis(file, axes, description);
  if (const auto images = toInteger(value("images"))) description.pages = images;

  if (!value("scales").empty()) {
    description.edges = scifioEdges(text);
    return description;
  }
  const auto unit = [&](std::string_view key) { return value(key).empty() ? value("unit") : value(key); };
  description.edges[2] = voxelEdge(toReal(value("spacing")), unit("zunit"));
  // tifffile signs with this version, and writes a resolution of 1 where it was given none.
  const bool isTifffile = text.starts_with("ImageJ=1.11a");
  addResolution(file, {unit("unit"), unit("yunit")}, isTifffile, description.edges);
  return description;
}

TiffDescription describeOme(const TiffFile& file, std::string_view text) {
  const auto value = [&](std::string_view key) { return describedText(text, fmt::format(" {}=\"", key), "\""); };
  TiffDescription description;
  // OME counts red, green and blue among the channels.
  const bool inOnePage = toInteger(value("SizeC")) == file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const std::array<PageAxis, 3> axes{
      {{"channels", inOnePage ? "1" : value("SizeC")}, {"slices", value("SizeZ")}, {"time points", value("SizeT")}}};
  setPageAxis(file, axes, description);
  description.pages = description.pages.value_or(1);

  for (int axis = 0; axis < 3; ++axis) {
    const std::string key = fmt::format("PhysicalSize{}", "XYZ"[axis]);
    const std::string_view unit = value(key + "Unit");
    description.edges[axis] = voxelEdge(toReal(value(key)), unit.empty() ? "µm" : unit);
  }
  return description;
}

/// tifffile stores any metadata beside the shape. Its users give it ImageJ's keys or OME's.
VoxelEdges shapedEdges(const TiffFile& file, std::string_view text) {
  const auto metadata = nlohmann::json::parse(text, nullptr, false);
  const auto word = [&](const std::string& key, const std::string& otherwise) {
    const auto entry = metadata.find(key);
    return entry != metadata.end() && entry->is_string() ? entry->get<std::string>() : otherwise;
  };
  const auto number = [](const nlohmann::json& entry) -> std::optional<double> {
    if (entry.is_string()) return toReal(entry.get<std::string>());
    return entry.is_number() ? std::optional(entry.get<double>()) : std::nullopt;
  };
  const std::string unit = word("unit", "");
  VoxelEdges edges;
  const auto spacing = metadata.find("spacing");
  if (spacing != metadata.end() && spacing->is_array()) {
    // In the order of the array's axes: pages, rows, columns.
    for (std::size_t axis = 0; axis < std::min<std::size_t>(3, spacing->size()); ++axis)
      edges[axis] = voxelEdge(number((*spacing)[spacing->size() - 1 - axis]), unit);
    return edges;
  }
  if (spacing != metadata.end()) edges[2] = voxelEdge(number(*spacing), word("zunit", unit));
  addResolution(file, {unit, word("yunit", unit)}, true, edges);
  for (int axis = 0; axis < 3; ++axis) {
    const std::string key = fmt::format("PhysicalSize{}", "XYZ"[axis]);
    if (metadata.contains(key)) edges[axis] = voxelEdge(number(metadata[key]), word(key + "Unit", "µm"));
  }
  return edges;
}

/// {"shape": [20, 30, 40]}, whose last two lengths are a page's. The channels stand behind or before those.
TiffDescription describeShaped(const TiffFile& file, std::string_view text) {
  std::string lengths(describedText(text, "[", "]"));
  std::ranges::replace(lengths, ',', ' ');
  Words words = splitWords(lengths);
  if (file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) > 1 && words.size() >= 3) {
    const bool planar = file.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    words.erase(words.end() - (planar ? 3 : 1));
  }
  if (!words.empty() && words.back() == "1" && file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH) != 1) words.pop_back();
  std::vector<PageAxis> axes;
  for (std::size_t k = 0; k + 2 < words.size(); ++k) axes.push_back({"slices", words[k]});
  TiffDescription description{.mayOmitPages = text.find(R"("truncated": true)") != std::string_view::npos};
  setPageAxis(file, axes, description);
  description.edges = shapedEdges(file, text);
  return description;
}

}  // namespace

TiffDescription describeTiff(const TiffFile& file) {
  const char* tag = file.tag<const char*>(TIFFTAG_IMAGEDESCRIPTION);
  const std::string_view text = tag != nullptr ? tag : "";
  if (text.starts_with("ImageJ=") || text.starts_with("SCIFIO=")) return describeImageJ(file, text);
  if (text.find("<OME") != std::string_view::npos) return describeOme(file, text);
  if (text.starts_with(R"({"shape":)")) return describeShaped(file, text);
  TiffDescription description;
  addResolution(file, {}, true, description.edges);
  return description;
}

}  // namespace meander::io
