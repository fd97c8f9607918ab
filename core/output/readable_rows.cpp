#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/model/catalogue/columns.hpp"
#include "core/model/cell.hpp"
#include "core/model/plural.hpp"
#include "core/output/rows.hpp"
#include "core/output/text.hpp"

namespace meander {
namespace {

constexpr std::size_t kTerminalWidth = 100;
constexpr std::string_view kNothing = "-";

constexpr std::array kShownColumns{"connected",
                                   "conductivity",
                                   "electrical_conductivity",
                                   "thermal_conductivity",
                                   "junction_share",
                                   "tau_factor",
                                   "tau_factor_error",
                                   "percolation_barrier",
                                   "msd",
                                   "diffusivity",
                                   "tau_connected",
                                   "tau_bulk",
                                   "tau_electrode",
                                   "tau_knudsen",
                                   "tau_knudsen_error",
                                   "tau_flux",
                                   "tau_geodesic",
                                   "tau_gradient",
                                   "tau_shortest",
                                   "length",
                                   "connected_fraction",
                                   "backbone_fraction",
                                   "relative_conductivity",
                                   "solid_fraction",
                                   "connected_porosity",
                                   "pore_limiting_diameter",
                                   "surface_area",
                                   "surface_area_per_mass",
                                   "occupiable_porosity",
                                   "occupiable_volume_per_mass",
                                   "tau_factor_extrapolated",
                                   "conductivity_extrapolated",
                                   "conductivity_error",
                                   "tpb_density",
                                   "mean_chord",
                                   "knudsen_diffusivity"};

std::string readableValue(const Value& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "yes" : "no";
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{:#.7g}", *real);
  return std::string(kNothing);
}

std::string frameHeading(const Row& row) {
  std::string place = fmt::format("{}, frame {}", row.file, row.frame);
  if (row.timestep) place += fmt::format(", timestep {}", *row.timestep);
  if (const auto frames = row.measure("frames"))
    place = fmt::format("{}, the density over {} frames from frame {}", row.file, *frames, row.frame);
  if (!row.labels.empty())
    place += fmt::format(", label{} {}", row.labels.find_first_of(",:") == std::string::npos ? "" : "s", row.labels);
  std::vector<std::string> facts;
  if (row.atoms) facts.push_back(counted(*row.atoms, "atom"));
  if (row.edges) facts.push_back(counted(*row.edges, "edge"));
  if (const auto count = row.measure("junctions"))
    facts.push_back(fmt::format("of which {}", counted(static_cast<std::int64_t>(*count), "junction")));
  if (row.clusters && row.phase != Phase::Density)
    facts.push_back(counted(*row.clusters, row.phase == Phase::Pores ? "pore cluster" : "cluster"));
  if (row.bondRule && !row.cutoff) facts.push_back(fmt::format("bond rule {}", nameOf(*row.bondRule)));
  if (row.cutoff) facts.push_back(fmt::format("cutoff {:.7g}", *row.cutoff));
  if (const auto& voxels = row.voxelCounts) {
    facts.push_back(fmt::format("{} × {} × {} voxels of {:.4g}", voxels->x, voxels->y, voxels->z, *row.voxel));
  }
  if (row.probe) facts.push_back(fmt::format("probe radius {:.7g}", *row.probe));
  if (row.porosity) facts.push_back(fmt::format("porosity {:.7g}", *row.porosity));
  if (const auto density = row.measure("density")) facts.push_back(fmt::format("density {:.5g} g/cm³", *density));
  if (row.largestCavityDiameter)
    facts.push_back(fmt::format("largest cavity diameter {:.5g}", *row.largestCavityDiameter));
  if (!row.backend.empty()) facts.push_back("computed on " + row.backend);
  return wrapped(place, 2) + wrapped(fmt::to_string(fmt::join(facts, ", ")), 2);
}

/// Columns that do not fit go into further panels, each led by the axis and the boundary.
std::string panels(std::span<const Row> rows) {
  std::vector<std::string> leads{"axis  boundary  "};
  for (const Row& row : rows) {
    leads.push_back(fmt::format("{:<4}  {:<10}", axisName(row.which.axis), nameOf(row.which.boundary)));
  }
  std::string text;
  std::vector<std::string> lines = leads;
  const auto flush = [&] { text += fmt::format("\n{}\n", fmt::join(std::exchange(lines, leads), "\n")); };
  for (const char* name : kShownColumns) {
    std::vector<std::string> cells{name};
    for (const Row& row : rows) cells.push_back(readableValue(rowColumn(name).value(row)));
    if (std::ranges::count(cells, kNothing) == std::ssize(rows)) continue;
    const std::size_t width = 2 + std::ranges::max(cells, {}, &std::string::size).size();
    if (lines.front().size() + width > kTerminalWidth) flush();
    for (std::size_t line = 0; line < lines.size(); ++line) lines[line] += fmt::format("{:>{}}", cells[line], width);
  }
  flush();
  return text;
}

std::string tensorSentence(std::span<const Row> rows) {
  const auto row = std::ranges::find_if(rows, [](const Row& each) { return each.tensor.has_value(); });
  if (row == rows.end()) return {};
  std::string text = "\nPrincipal conductivities of the periodic cell:\n";
  for (int k = 0; k < 3; ++k) {
    const Vec3 axis = row->tensor->principalAxes[k];
    text += fmt::format("  {:>#13.7g} along ({:6.3f}, {:6.3f}, {:6.3f})\n", row->tensor->principalValues[k], axis.x,
                        axis.y, axis.z);
  }
  return text;
}

/// Each sentence once, with the rows that it concerns unless those are all.
std::string noteSentences(std::span<const Row> rows) {
  std::vector<Notice> said;
  std::string text;
  for (const Row& row : rows) {
    for (const Notice& notice : row.notices) {
      if (std::ranges::find(said, notice) != said.end()) continue;
      said.push_back(notice);
      std::vector<std::string> cases;
      for (const Row& other : rows) {
        if (std::ranges::find(other.notices, notice) == other.notices.end()) continue;
        cases.push_back(fmt::format("{} {}", axisName(other.which.axis), nameOf(other.which.boundary)));
      }
      const std::string scope = cases.size() == rows.size() ? "" : fmt::format(" ({})", fmt::join(cases, ", "));
      text += wrapped(
          fmt::format("{}{}: {}", notice.level == Notice::Level::Warning ? "Warning" : "Note", scope, notice.text), 2);
    }
  }
  return text.empty() ? text : '\n' + text;
}

}  // namespace

std::string readableRows(std::span<const Row> rows) {
  std::string text;
  while (!rows.empty()) {
    const auto end = std::ranges::find_if(rows, [&](const Row& row) {
      return row.frame != rows.front().frame || row.file != rows.front().file || row.labels != rows.front().labels;
    });
    const std::span<const Row> frame(rows.begin(), end);
    if (!text.empty()) text += '\n';
    text += frameHeading(frame.front()) + panels(frame) + tensorSentence(frame) + noteSentences(frame);
    rows = rows.subspan(frame.size());
  }
  return text;
}

}  // namespace meander
