#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "core/io/formats/lammps_data_style.hpp"

namespace meander::io {
namespace {

using ColumnNames = std::vector<std::string>;

std::size_t placeOf(const ColumnNames& columns, std::string_view name) {
  return std::ranges::find(columns, name) - columns.begin();
}

bool hasColumn(const ColumnNames& columns, std::string_view name) { return placeOf(columns, name) < columns.size(); }

/// The rest of the file tells of some sub-styles: bonds need molecules, and what can spin has more velocities.
bool suitsSections(const ColumnNames& columns, const DataSections& sections) {
  const bool spheres = hasColumn(columns, "diameter");
  const bool ellipsoids = hasColumn(columns, "ellipsoidflag");
  if (ellipsoids != sections.counts.contains("ellipsoids")) return false;
  if (sections.count("bonds") + sections.count("bond types") > 0 && !hasColumn(columns, "mol")) return false;
  if (sections.velocityWidth > 0) return sections.velocityWidth == 4U + (spheres ? 3U : 0U) + (ellipsoids ? 3U : 0U);
  return hasColumn(columns, "density") || !sections.masses.empty();
}

bool suitsRows(ColumnNames columns, const std::vector<Words>& rows, const DataSections& sections) {
  if (rows[0].size() == columns.size() + 3) columns.insert(columns.end(), {"ix", "iy", "iz"});
  if (rows[0].size() != columns.size()) return false;
  const std::size_t diameter = placeOf(columns, "diameter");
  bool hasSize = diameter == columns.size();
  for (const Words& row : rows) {
    for (std::size_t c = 5; c < columns.size(); ++c) {
      if (!fitsColumn(columns[c], row[c], sections)) return false;
    }
    hasSize = hasSize || toReal(row[diameter]) != 0;
  }
  return hasSize;
}

/// Every order of the usual sub-styles that suits the file.
std::vector<ColumnNames> hybridLayouts(const DataSections& sections, const std::vector<Words>& rows) {
  std::vector<ColumnNames> layouts{{"id", "type", "x", "y", "z"}};
  for (std::size_t k = 0; k < layouts.size(); ++k) {
    for (const char* name : {"molecular", "charge", "sphere", "dipole", "ellipsoid"}) {
      ColumnNames longer = layouts[k];
      addSubStyleColumns(*findAtomStyle(name), longer);
      if (longer.size() <= rows[0].size() && std::ranges::count(layouts, longer) == 0) layouts.push_back(longer);
    }
  }
  std::erase_if(layouts, [&](const ColumnNames& columns) {
    return !suitsSections(columns, sections) || !suitsRows(columns, rows, sections);
  });
  return layouts;
}

/// Spheres that would fill the box twice over are densities or molecules' numbers, if another layout is left.
void dropOverfullLayouts(std::vector<ColumnNames>& layouts, const std::vector<Words>& rows, double volumePerAtom) {
  const auto isOverfull = [&](const ColumnNames& layout) {
    if (!hasColumn(layout, "diameter")) return false;
    const std::size_t diameter = placeOf(layout, "diameter");
    double volume = 0;
    for (const Words& row : rows) volume += std::pow(toReal(row[diameter]).value_or(0), 3) * std::numbers::pi / 6;
    return volume > 2 * volumePerAtom * static_cast<double>(rows.size());
  };
  if (!std::ranges::all_of(layouts, isOverfull)) std::erase_if(layouts, isOverfull);
}

}  // namespace

void findHybridSpheres(const DataSections& sections, const std::vector<Words>& rows, std::vector<std::string>& columns,
                       Frame& frame) {
  // These styles spin as spheres do, but have no diameter.
  if (sections.count("lines") + sections.count("triangles") + sections.count("bodies") > 0) return;
  std::vector<ColumnNames> layouts = hybridLayouts(sections, rows);
  dropOverfullLayouts(layouts, rows, frame.cell->volume() / static_cast<double>(sections.atoms.count));
  const auto hasSpheres = [](const ColumnNames& layout) { return hasColumn(layout, "diameter"); };
  const bool spins = sections.velocityWidth >= 7 && !sections.counts.contains("ellipsoids");
  if (std::ranges::none_of(layouts, hasSpheres) && !spins) return;

  const bool settled = !layouts.empty() && std::ranges::all_of(layouts, hasSpheres) &&
                       std::ranges::all_of(layouts, [&](const ColumnNames& layout) {
                         const std::size_t one = placeOf(layouts[0], "diameter");
                         const std::size_t other = placeOf(layout, "diameter");
                         return std::ranges::all_of(rows, [&](const Words& row) { return row[one] == row[other]; });
                       });
  if (!settled) {
    frame.notices.push_back(Notice::warning(
        Notice::Topic::File,
        "The file does not name its hybrid style's sub-styles, and leaves open which column holds "
        "diameters, if any does. None is read; name them, as in --atom-style \"hybrid sphere charge\"."));
    return;
  }
  for (const char* name : {"diameter", "density"}) columns[placeOf(layouts[0], name)] = name;
  frame.notices.push_back(Notice::info(
      Notice::Topic::File,
      fmt::format("Of the hybrid style's columns, number {} fits the diameters.", placeOf(columns, "diameter") + 1)));
}

}  // namespace meander::io
