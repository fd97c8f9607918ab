#include "core/io/formats/tiff_spacing.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "core/model/rounding.hpp"
#include "core/model/units.hpp"

namespace meander::io {
namespace {

constexpr double kMillimetresPerInch = 25.4;

std::string usualUnit(std::string_view written) {
  // Java escapes what is not ASCII, XML may, and old writers use Latin-1.
  static constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
      {"µm", "um µm μm \xb5m \\u00b5m \\u03bcm &#181;m &#xb5;m micron micrometer micrometre"},
      {"Å", "a Å \u212B \xc5 \\u00c5 \\u212b &#197; &#xc5; angstrom"},
      {"nm", "nanometer nanometre"},
      {"mm", "millimeter millimetre"},
      {"cm", "centimeter centimetre"},
      {"m", "meter metre"},
      {"inch", "in inche"},
      {"", "pixel px voxel null"}};
  std::string unit = lowercase(written);
  if (unit.size() > 3 && unit.ends_with('s')) unit.pop_back();
  for (const auto& [usual, spellings] : kSpellings) {
    if (std::ranges::count(splitWords(spellings), unit) > 0) return std::string(usual);
  }
  return unit.size() <= 16 && std::ranges::all_of(unit, isLetter) ? unit : std::string();
}

/// Empty if the units cannot be compared. An edge without a unit is in that of the others.
std::optional<double> lengthIn(const VoxelEdge& edge, const std::string& unit) {
  if (edge.unit == unit || edge.unit.empty() || unit.empty()) return edge.length;
  const auto from = angstromInUnit(edge.unit);
  const auto to = angstromInUnit(unit);
  if (!from || !to) return std::nullopt;
  return roundToDigits(edge.length * *to / *from, 12);
}

bool isPrintersResolution(double dotsPerInch) {
  return std::ranges::any_of(std::array{72, 96, 100, 120, 144, 150, 200, 240, 300, 400, 600, 1200},
                             [&](int usual) { return std::abs(dotsPerInch - usual) < 0.05; });
}

/// Within that factor. No scan has voxels a hundred times as wide as deep, or as deep as wide.
bool suitsDepth(const std::optional<VoxelEdge>& edge, const std::optional<VoxelEdge>& depth, double factor = 100) {
  if (!edge || !depth) return false;
  const auto length = lengthIn(*edge, depth->unit);
  return length && *length < factor * depth->length && depth->length < factor * *length;
}

std::optional<VoxelEdge> edgeOfResolution(double resolution, std::uint16_t per, std::string_view unit,
                                          const std::optional<VoxelEdge>& depth) {
  // The tag is a rounded fraction.
  auto described = voxelEdge(roundToDigits(1 / resolution, 6), unit);
  const bool hasUnit = !usualUnit(unit).empty();
  if (per != RESUNIT_CENTIMETER && per != RESUNIT_INCH) {
    return unit.empty() && !depth ? std::nullopt : described;
  }
  const bool perInch = per == RESUNIT_INCH;
  if (isPrintersResolution(perInch ? resolution : resolution * kMillimetresPerInch / 10)) {
    // 100 pixels to the unit are also what a scan with voxels of 0.01 has. 72 and 96 are only ever a screen's.
    const bool isMeant = resolution > 99 && suitsDepth(described, depth, 5);
    const bool repeatsTag = usualUnit(unit) == (perInch ? "inch" : "cm");
    if (isMeant || (repeatsTag && depth)) return described;
    if (perInch || !depth) return std::nullopt;
  }
  auto tagged = voxelEdge(roundToDigits((perInch ? 1e3 * kMillimetresPerInch : 1e4) / resolution, 6), "µm");
  if (!hasUnit) {
    if (depth && depth->unit.empty() && !suitsDepth(tagged, depth)) return described;
    return perInch && !depth ? std::nullopt : tagged;
  }
  if (const auto length = tagged && described ? lengthIn(*tagged, described->unit) : std::nullopt)
    tagged = {*length, described->unit};
  // The tag and the description may name different units. As in ImageJ, centimetres hold, and inches, which are the
  // format's default, do not; but the depth has the last word.
  const auto& usual = perInch ? described : tagged;
  const auto& other = perInch ? tagged : described;
  return !suitsDepth(usual, depth) && suitsDepth(other, depth) ? other : usual;
}

std::string edgeWords(double length, const std::string& unit) {
  return fmt::format("{:.7g}{}{}", length, unit.empty() ? "" : " ", unit);
}

}  // namespace

std::optional<VoxelEdge> voxelEdge(std::optional<double> length, std::string_view unit) {
  if (!length || !(std::abs(*length) > 1e-30 && std::abs(*length) < 1e30)) return std::nullopt;
  const VoxelEdge edge{std::abs(*length), usualUnit(unit)};
  return edge.unit == "inch" ? VoxelEdge{edge.length * kMillimetresPerInch, "mm"} : edge;
}

void addResolution(const TiffFile& file, const std::array<std::string_view, 2>& units, bool oneIsDefault,
                   VoxelEdges& edges) {
  std::uint16_t per = RESUNIT_NONE;
  TIFFGetField(file.handle(), TIFFTAG_RESOLUTIONUNIT, &per);
  const std::array<double, 2> resolutions{file.tag<float>(TIFFTAG_XRESOLUTION), file.tag<float>(TIFFTAG_YRESOLUTION)};
  if (oneIsDefault && resolutions[0] == 1 && resolutions[1] == 1) return;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (resolutions[axis] > 0) edges[axis] = edgeOfResolution(resolutions[axis], per, units[axis], edges[2]);
  }
}

VoxelSpacing spacingOf(VoxelEdges edges, std::int64_t pages) {
  constexpr auto kTopic = Notice::Topic::File;
  if (pages == 1 && edges[0] && edges[1] && !edges[2]) edges[2] = edges[0];
  VoxelSpacing spacing;
  for (const auto& edge : edges) {
    if (edge && spacing.unit.empty()) spacing.unit = edge->unit;
  }
  std::vector<double> lengths;
  std::vector<std::string> told;
  for (int axis = 0; axis < 3; ++axis) {
    if (!edges[axis]) continue;
    told.push_back(fmt::format("{} along {}", edgeWords(edges[axis]->length, edges[axis]->unit), axisName(axis)));
    if (const auto length = lengthIn(*edges[axis], spacing.unit)) lengths.push_back(*length);
  }
  if (lengths.empty()) return spacing;
  if (lengths.size() < 3) {
    spacing.lengths = Vec3{1, 1, 1} * lengths[0];
    spacing.notice = Notice::warning(
        kTopic, fmt::format("The file gives a spacing of {}, {}, so voxels are taken as cubes of {}; if they are not, "
                            "give the spacing (--spacing).",
                            fmt::join(told, " and "), told.size() < 3 ? "and no more" : "in units that do not compare",
                            edgeWords(lengths[0], spacing.unit)));
    return spacing;
  }
  // A pixel that is nearly as wide as deep is a cube whose resolution was rounded.
  for (int axis = 0; axis < 3; ++axis)
    spacing.lengths[axis] = std::abs(lengths[axis] / lengths[2] - 1) < 1e-4 ? lengths[2] : lengths[axis];
  const auto [x, y, z] = spacing.lengths;
  spacing.notice = Notice::info(
      kTopic, fmt::format("The file gives a spacing of {:.7g} × {:.7g} × {}.", x, y, edgeWords(z, spacing.unit)));
  return spacing;
}

}  // namespace meander::io
