#include "core/analysis/runs/run_summary.hpp"

#include "core/analysis/checks/grid_check.hpp"
#include "core/analysis/common/table_building.hpp"
#include "core/analysis/common/wording.hpp"
#include "core/model/rounding.hpp"

namespace meander {
namespace {

bool isSummarised(const RowColumn& column) {
  constexpr std::array kLeftOut{"file",           "frame",           "timestep",   "phase",       "axis",
                                "boundary",       "converged",       "iterations", "residual",    "backend",
                                "note",           "bond_rule",       "labels",     "length_unit", "time_unit",
                                "electrode_kind", "current_mismatch"};
  const std::string& name = column.name;
  // The principal axes, such as sigma_1_x, have no sign to average with.
  const bool isDirection = name.starts_with("sigma_") && std::ranges::count(name, '_') == 2;
  return !isDirection && std::ranges::find(kLeftOut, name) == kLeftOut.end();
}

}  // namespace

std::string meanText(const MeanEstimate& estimate) {
  if (estimate.count == 0) return "-";
  const bool scatters = estimate.error > 1e-9 * std::abs(estimate.mean);
  if (!scatters) return fmt::format("{:.7g}", estimate.mean);
  if (estimate.error < 1e-7 || estimate.error >= 100)
    return fmt::format("{:.4g} ± {:.2g}", estimate.mean, estimate.error);
  return withError({estimate.mean, estimate.error});
}

std::span<const RowColumn* const> summarisedColumns() {
  static const std::vector<const RowColumn*> columns = [] {
    std::vector<const RowColumn*> found;
    for (const RowColumn& column : rowColumns()) {
      if (isSummarised(column)) found.push_back(&column);
    }
    return found;
  }();
  return columns;
}

double numberOf(const Value& cell) {
  const auto asNumber = []<class T>(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      return static_cast<double>(value);
    } else {
      return kNoValue;
    }
  };
  return std::visit(asNumber, cell);
}

RowValues rowValuesOf(const Row& row) {
  RowValues found{row.which, row.labels};
  for (const RowColumn* column : summarisedColumns()) found.values.push_back(numberOf(column->value(row)));
  return found;
}

std::span<const double> RunSummary::CaseSeries::operator[](std::string_view column) const {
  const auto all = summarisedColumns();
  const auto place = static_cast<std::size_t>(std::ranges::find(all, column, &RowColumn::name) - all.begin());
  return place < columns.size() ? columns[place] : std::span<const double>();
}

RunSummary::RunSummary(std::span<const Row> rows) {
  for (const Row& row : rows) add(rowValuesOf(row));
}

const RunSummary::CaseSeries* RunSummary::find(Case which, std::string_view labels) const {
  const auto found = std::ranges::find_if(
      cases_, [&](const CaseSeries& series) { return series.which == which && series.labels == labels; });
  return found != cases_.end() ? &*found : nullptr;
}

void RunSummary::add(const RowValues& row) {
  constexpr int kWrittenDigits = 10;
  const CaseSeries* known = find(row.which, row.labels);
  CaseSeries& series = known != nullptr ? cases_[known - cases_.data()] : cases_.emplace_back(row.which, row.labels);
  ++series.frames;
  series.columns.resize(row.values.size());
  for (std::size_t k = 0; k < row.values.size(); ++k) {
    if (std::isfinite(row.values[k])) series.columns[k].push_back(roundToDigits(row.values[k], kWrittenDigits));
  }
}

std::size_t RunSummary::frames() const {
  return cases_.empty() ? 0 : std::ranges::max_element(cases_, {}, &CaseSeries::frames)->frames;
}

MeanEstimate RunSummary::estimate(Case which, std::string_view column, std::string_view labels) const {
  const CaseSeries* series = find(which, labels);
  return series != nullptr ? estimateMean((*series)[column]) : MeanEstimate();
}

bool RunSummary::hasSeveralLabels() const {
  return std::ranges::any_of(cases_, [&](const CaseSeries& series) { return series.labels != cases_.front().labels; });
}

std::string RunSummary::titleOf(const CaseSeries& series) const {
  return fmt::format("{} {}{}", axisName(series.which.axis), nameOf(series.which.boundary),
                     hasSeveralLabels() ? ", label " + series.labels : "");
}

Table RunSummary::table() const {
  Labels axes{{"x", "y", "z"}};
  Labels boundaries{{kBoundaryNames.begin(), kBoundaryNames.end()}};
  Labels names;
  Labels labels;
  for (const RowColumn* column : summarisedColumns()) names.names.push_back(column->name);
  std::vector<MeanEstimate> lines;
  for (const CaseSeries& series : cases_) {
    labels.names.push_back(series.labels);
    for (std::int32_t k = 0; k < std::ssize(series.columns); ++k) {
      if (series.columns[k].empty()) continue;
      lines.push_back(estimateMean(series.columns[k]));
      axes.index.push_back(series.which.axis);
      boundaries.index.push_back(static_cast<std::int32_t>(series.which.boundary));
      names.index.push_back(k);
      labels.index.push_back(static_cast<std::int32_t>(labels.names.size()) - 1);
    }
  }
  Table table{{{"axis", axes}, {"boundary", boundaries}, {"column", names}}};
  addColumn(table, "frames", lines, &MeanEstimate::count);
  addColumn(table, "mean", lines, &MeanEstimate::mean);
  addColumn(table, "standard_deviation", lines, &MeanEstimate::standardDeviation);
  addColumn(table, "error", lines, &MeanEstimate::error);
  if (hasSeveralLabels()) table.columns.push_back({"labels", labels});
  return table;
}

std::optional<std::string> RunSummary::doubtAbout(const CaseSeries& series) {
  constexpr double kNegligible = 1e-3;
  constexpr double kFewestStretches = 10;
  std::optional<std::string> doubt;
  for (const auto& [column, title] : {std::pair{"tau_factor", "τ"}, std::pair{"conductivity", "the conductivity"}}) {
    const MeanEstimate estimate = estimateMean(series[column]);
    if (!(estimate.standardDeviation > kNegligible / 4 * estimate.mean)) continue;
    if (const auto drift = driftOf(series[column])) {
      return fmt::format("{} still drifts: it {} by {:.3g}% of its mean, which is therefore no equilibrium value.",
                         title, *drift > 0 ? "rises" : "falls", 100 * std::abs(*drift) / estimate.mean);
    }
    if (!doubt && static_cast<double>(estimate.count) < kFewestStretches * estimate.correlationLength) {
      doubt = fmt::format(
          "{} has fewer than ten independent values in this run, so its error is rough and a drift cannot be ruled "
          "out.",
          title);
    }
  }
  return doubt;
}

std::vector<Notice> RunSummary::findings() const {
  std::vector<std::pair<std::string, std::vector<std::string>>> doubts;
  for (const CaseSeries& series : cases_) {
    const auto doubt = doubtAbout(series);
    if (!doubt) continue;
    auto known = std::ranges::find(doubts, *doubt, [](const auto& entry) { return entry.first; });
    if (known == doubts.end()) known = doubts.insert(known, {*doubt, {}});
    known->second.push_back(titleOf(series));
  }
  std::vector<Notice> notices;
  for (const auto& [doubt, titles] : doubts)
    warn(notices, Notice::Topic::Run, "For {}, {}", listInWords(titles, "and"), doubt);
  return notices;
}

std::string RunSummary::readable() const {
  std::vector<std::vector<std::string>> lines{{"case", "connected", "conductivity", "tau_factor", "tau_connected"}};
  for (const CaseSeries& series : cases_) {
    std::vector<std::string> cells{titleOf(series)};
    for (std::size_t k = 1; k < lines.front().size(); ++k)
      cells.push_back(meanText(estimateMean(series[lines.front()[k]])));
    lines.push_back(std::move(cells));
  }
  std::string text =
      fmt::format("Summary of {} frames: mean ± error, allowing for correlation between frames\n\n", frames());
  for (const auto& cells : lines)
    text += fmt::format("{:<14}{:>21}\n", cells.front(), fmt::join(cells.begin() + 1, cells.end(), ""));
  return text + "\nThe mean of connected is the percolation probability. τ is averaged over the frames with a path.\n";
}

std::string RunSummary::methods(Case which, std::string_view labels) const {
  const CaseSeries* series = find(which, labels);
  if (series == nullptr || (*series)["connected"].size() < 2) return {};
  const MeanEstimate connected = estimateMean((*series)["connected"]);
  const MeanEstimate tau = estimateMean((*series)["tau_factor"]);
  if (connected.mean == 0) return fmt::format(" None of the run's {} frames had a path.", connected.count);
  std::string text = fmt::format(" Over the run's {} frames, ", connected.count);
  if (connected.mean < 1) text += fmt::format("the percolation probability is {}, ", meanText(connected));
  text += fmt::format(
      "the mean conductivity is {} and the mean tortuosity factor{} {}. The errors allow for correlation between "
      "frames, "
      "through the low-frequency spectrum of each series; two of them span the 95% interval.",
      meanText(estimateMean((*series)["conductivity"])),
      connected.mean < 1 ? fmt::format(", of the {} frames with a path,", tau.count) : "", meanText(tau));
  if (const auto doubt = doubtAbout(*series)) text += " However, " + *doubt;
  return text;
}

}  // namespace meander
