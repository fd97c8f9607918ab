#include "core/analysis/checks/grid_check.hpp"

#include <fmt/format.h>

#include <ranges>

#include "core/analysis/common/table_building.hpp"

namespace meander {
namespace {

/// An extrapolation that moves the finest grid's result by more than this is a guess.
constexpr double kLongestReach = 0.15;
constexpr double kLargeError = 0.02;

Notice aboutGrid(bool doubtful, std::string text) {
  return {doubtful ? Notice::Level::Warning : Notice::Level::Info, Notice::Topic::Pores, std::move(text)};
}

Notice describeGrids(const Refinement& refinement) {
  const std::vector<Row>& grids = refinement.grids;
  std::string text = fmt::format("On {} grids with voxels from {:.4g} to {:.4g}, ", grids.size(), *grids.front().voxel,
                                 *grids.back().voxel);
  const auto paths = std::ranges::count_if(grids, [](const Row& row) { return row.tauFactor.has_value(); });
  if (paths == 0) return aboutGrid(false, text + "there is no path.");
  if (refinement.fitted == grids.size()) {
    return aboutGrid(false, text + fmt::format("tau_factor goes from {:.5g} to {:.5g}.", *grids.front().tauFactor,
                                               *grids.back().tauFactor));
  }
  if (paths == std::ssize(grids)) return aboutGrid(true, text + "not every solve converged.");
  return aboutGrid(true, text + fmt::format("only {} find a path: the probe barely fits through.", paths));
}

Notice sumUpGrids(const Refinement& refinement, const Row& row) {
  if (!refinement.limit) {
    if (std::ranges::none_of(refinement.grids, [](const Row& grid) { return *grid.connected; }) && !*row.connected)
      return aboutGrid(false, "In sum, the verdict of no path holds on every grid.");
    return aboutGrid(true,
                     "In sum, the result depends on the grid and cannot be extrapolated; take smaller voxels, or a "
                     "smaller probe.");
  }
  const auto& [porosity, conductivity, tau] = *refinement.limit;
  std::string text = fmt::format("In sum, at a voxel size of 0, tau_factor is {} and conductivity {}", withError(tau),
                                 withError(conductivity));
  text += row.tauFactor ? fmt::format("; the result in use has a tau_factor of {:.5g}, which is {:.2f}% off.",
                                      *row.tauFactor, 100 * std::abs(*row.tauFactor / tau.value - 1))
                        : "; the grid in use finds no path.";
  const bool reachesFar = std::abs(*refinement.grids.back().tauFactor / tau.value - 1) > kLongestReach;
  if (reachesFar) text += " Even the finest grid is far from that limit, so the error may be larger than stated.";
  return aboutGrid(reachesFar || !row.tauFactor || tau.error > kLargeError * tau.value, text);
}

}  // namespace

CheckReport checkGrid(Backend& backend, const PoreSolution& solution, const Progress& progress) {
  const Row& row = solution.row();
  CheckReport report{.which = row.which, .refinement = Refinement()};
  if (!row.connected) {
    report.findings.push_back(aboutGrid(true, "There is no result to check."));
    return report;
  }
  const bool ofImage = solution.space().geometry().choices().volume != nullptr;
  if (ofImage && !row.tauFactor && solution.space().probe() == 0) {
    report.findings.push_back(aboutGrid(false, "There is no path, and subdividing an image's voxels opens none."));
    return report;
  }
  if (!ofImage && !*row.connected) {
    report.findings.push_back(aboutGrid(
        false, "The probe is wider than the pore-limiting diameter, so the verdict of no path holds on every grid."));
    return report;
  }
  const Refinement& refinement = *report.refinement = refineGrid(backend, solution, progress);
  if (refinement.cutShort) report.findings.push_back(aboutGrid(true, "Memory does not allow the usual finer grids."));
  if (refinement.grids.size() < 2) {
    report.findings.push_back(aboutGrid(true, "In sum, there is no other grid to compare with."));
    return report;
  }
  Sweep& sweep = report.sweeps.emplace_back(Sweep{.kind = Sweep::Kind::Voxel, .chosen = *row.voxel});
  for (const Row& grid : refinement.grids | std::views::reverse) {
    sweep.values.push_back(*grid.voxel);
    sweep.taus.push_back(grid.tauFactor.value_or(kNoValue));
  }
  report.findings.push_back(describeGrids(refinement));
  if (ofImage) {
    report.findings.push_back(aboutGrid(false,
                                        "The image's voxels were subdivided, so the limit is that of its blocky shape. "
                                        "Detail that the image does not resolve is not part of the error."));
  }
  report.findings.push_back(sumUpGrids(refinement, row));
  return report;
}

Table refinementTable(Case which, const Refinement& refinement) {
  std::vector<Row> rows = refinement.grids;
  if (const auto& limit = refinement.limit) {
    rows.push_back({.conductivity = limit->conductivity.value,
                    .tauFactor = limit->tauFactor.value,
                    .porosity = limit->porosity.value,
                    .voxel = 0});
  }
  Table table = caseTable(which, rows.size());
  table.columns.push_back({"varied", Labels{{"voxel"}, std::vector<std::int32_t>(rows.size())}});
  const auto add = [&](const char* name, std::optional<double> Row::* member) {
    addColumn(table, name, rows, [&](const Row& row) { return (row.*member).value_or(kNoValue); });
  };
  add("value", &Row::voxel);
  add("tau_factor", &Row::tauFactor);
  addColumn(table, "voxels", rows, [](const Row& row) {
    return row.voxelCounts ? static_cast<double>(Grid{{}, *row.voxelCounts}.voxelCount()) : kNoValue;
  });
  add("porosity", &Row::porosity);
  add("conductivity", &Row::conductivity);
  return table;
}

void addExtrapolation(const CheckReport& report, Row& row) {
  if (!report.refinement || !report.refinement->limit) return;
  const auto& [porosity, conductivity, tau] = *report.refinement->limit;
  row.conductivityExtrapolated = conductivity.value;
  row.conductivityError = conductivity.error;
  row.tauFactorExtrapolated = tau.value;
  row.tauFactorError = tau.error;
}

std::string withError(const Estimate& estimate) {
  const int decimals = static_cast<int>(std::clamp(1 - std::floor(std::log10(estimate.error)), 0.0, 12.0));
  return fmt::format("{:.{}f} ± {:.{}f}", estimate.value, decimals, estimate.error, decimals);
}

}  // namespace meander
