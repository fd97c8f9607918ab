// A sweep of a setting as a table and in words.
#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/checks/setting_sweep.hpp"
#include "core/analysis/common/table_building.hpp"
#include "core/analysis/runs/run_summary.hpp"

namespace meander {
namespace {

constexpr std::array<std::string_view, 13> kUnsweptColumns{
    "file", "frame",     "timestep",    "phase",  "axis",           "boundary", "backend",
    "note", "bond_rule", "length_unit", "labels", "electrode_kind", "time_unit"};

constexpr std::array kMainSweptColumns{
    "connected",      "conductivity", "electrical_conductivity", "thermal_conductivity", "tau_factor",
    "junction_share", "porosity",     "connected_fraction"};

std::string warningsOf(const Row& row) {
  std::string text;
  for (const Notice& notice : row.notices) {
    if (notice.level == Notice::Level::Warning) text += (text.empty() ? "" : " ") + notice.text;
  }
  return text;
}

std::string sweptWord(const RowColumn& column, const Row& row) {
  const Value value = column.value(row);
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "yes" : "no";
  const auto* real = std::get_if<double>(&value);
  return real != nullptr ? fmt::format("{:#.7g}", *real) : "-";
}

std::string sweptLines(const SweepPlan& plan, const SettingSweep::OfCase& series) {
  constexpr std::size_t kNumberWidth = 12;
  constexpr std::size_t kLineWidth = 100;
  std::vector<std::string> lines(plan.values.size() + 1);
  const auto addCells = [&](const std::string& title, const auto& cellOf) {
    const std::size_t width = 2 + std::max(kNumberWidth, title.size());
    if (lines.front().size() + width > kLineWidth) return;
    lines.front() += fmt::format("{:>{}}", title, width);
    for (std::size_t k = 0; k < plan.values.size(); ++k) lines[k + 1] += fmt::format("{:>{}}", cellOf(k), width);
  };
  addCells(plan.name(), [&](std::size_t k) { return fmt::format("{:.7g}", plan.values[k]); });
  for (const char* name : kMainSweptColumns) {
    const RowColumn& column = rowColumn(name);
    if (std::ranges::all_of(series.rows, [&](const Row& row) { return std::isnan(numberOf(column.value(row))); }))
      continue;
    addCells(column.name, [&](std::size_t k) { return sweptWord(column, series.rows[k]); });
  }
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  for (std::size_t k = 0; k < series.rows.size(); ++k) {
    const Row& row = series.rows[k];
    if (!row.connected || row.converged == false) text += fmt::format("At {}: {}\n", plan.values[k], warningsOf(row));
  }
  return text;
}

}  // namespace

std::vector<const RowColumn*> SettingSweep::columns() const {
  std::vector<const RowColumn*> found;
  for (const RowColumn& column : rowColumns()) {
    if (overlap(column.appliesTo, subject) && std::ranges::count(kUnsweptColumns, column.name) == 0)
      found.push_back(&column);
  }
  return found;
}

std::string SettingSweep::finding(const OfCase& series) const {
  if (const auto& threshold = series.threshold) {
    return fmt::format("A path first appears as '{}' {} to {}.", plan.name(),
                       threshold->hasPathAbove ? "rises" : "falls",
                       subject == kAtoms ? fmt::to_string(threshold->value) : fmt::format("{:.7g}", threshold->value));
  }
  const auto known = std::ranges::find_if(series.rows, [](const Row& row) { return row.connected.has_value(); });
  if (known == series.rows.end()) return "No value gives a result.";
  std::string text = *known->connected ? "Every value with a result has a path." : "No value gives a path.";
  // Such as that there is no junction, which would explain a flat line.
  for (const Notice& notice : known->notices) {
    const auto hasIt = [&notice](const Row& row) { return std::ranges::count(row.notices, notice) > 0; };
    const bool concernsChoice = notice.topic == Notice::Topic::Bonds || notice.topic == Notice::Topic::Pores;
    if (notice.level == Notice::Level::Warning && concernsChoice && std::ranges::all_of(series.rows, hasIt))
      text += ' ' + notice.text;
  }
  return text;
}

std::vector<Notice> SettingSweep::findings() const {
  std::vector<Notice> all;
  all.reserve(cases.size());
  for (const OfCase& series : cases) {
    all.push_back(Notice::info(Notice::Topic::Solver, fmt::format("{} {}: {}", axisName(series.which.axis),
                                                                  nameOf(series.which.boundary), finding(series))));
  }
  return all;
}

Table SettingSweep::table() const {
  struct Line {
    const OfCase* series;
    const Row* row;
    double value;
  };
  std::vector<Line> lines;
  Labels axes{{"x", "y", "z"}};
  Labels boundaries{{kBoundaryNames.begin(), kBoundaryNames.end()}};
  Labels notes;
  for (const OfCase& series : cases) {
    for (std::size_t k = 0; k < series.rows.size(); ++k) {
      lines.push_back({&series, &series.rows[k], plan.values[k]});
      axes.index.push_back(series.which.axis);
      boundaries.index.push_back(static_cast<std::int32_t>(series.which.boundary));
      const std::string note = warningsOf(series.rows[k]);
      notes.index.push_back(static_cast<std::int32_t>(std::ranges::find(notes.names, note) - notes.names.begin()));
      if (notes.index.back() == std::ssize(notes.names)) notes.names.push_back(note);
    }
  }
  Table table{{{"axis", std::move(axes)},
               {"boundary", std::move(boundaries)},
               {"setting", Labels{{plan.name()}, std::vector<std::int32_t>(lines.size())}}}};
  addColumn(table, "value", lines, &Line::value);
  addColumn(table, "path_threshold", lines,
            [](const Line& line) { return line.series->threshold ? line.series->threshold->value : kNoValue; });
  for (const RowColumn* column : columns())
    addColumn(table, column->name, lines, [column](const Line& line) { return numberOf(column->value(*line.row)); });
  table.columns.push_back({"note", std::move(notes)});
  return table;
}

std::string SettingSweep::text() const {
  std::string all;
  for (const OfCase& series : cases) {
    all += fmt::format("\nSweep of {} {}:\n{}", axisName(series.which.axis), nameOf(series.which.boundary),
                       sweptLines(plan, series));
  }
  return all;
}

}  // namespace meander
