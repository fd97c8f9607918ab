#include "core/analysis/checks/check.hpp"

#include <fmt/ranges.h>

#include "core/analysis/checks/bond_variations.hpp"
#include "core/analysis/checks/grid_check.hpp"
#include "core/analysis/common/table_building.hpp"
#include "core/analysis/common/wording.hpp"
#include "core/analysis/runs/pathways.hpp"

namespace meander {
namespace {

constexpr double kPlateau = 0.02;
constexpr std::array<std::string_view, 10> kSweepNames{
    "cutoff", "gap",    "tolerance", "hydrogen distance", "hydrogen angle", "junction cutoff",
    "slab",   "origin", "voxel",     "smoothing"};

std::string_view sweepName(const Sweep& sweep) { return kSweepNames[static_cast<std::size_t>(sweep.kind)]; }

bool variesBonds(const Sweep& sweep) { return sweep.kind < Sweep::Kind::Slab; }

/// Two results without a path agree.
bool agree(double tau, double reference) {
  return std::isnan(reference) ? std::isnan(tau) : std::abs(tau / reference - 1) <= kPlateau;
}

void findPlateau(Sweep& sweep) {
  const std::size_t own = std::ranges::find(sweep.values, sweep.chosen) - sweep.values.begin();
  std::size_t first = own;
  std::size_t last = own;
  while (first > 0 && agree(sweep.taus[first - 1], sweep.taus[own])) --first;
  while (last + 1 < sweep.taus.size() && agree(sweep.taus[last + 1], sweep.taus[own])) ++last;
  if (first < last) sweep.plateau = {sweep.values[first], sweep.values[last]};
}

Sweep sweepSmoothing(Pathways& pathways, Case which, const Progress& progress) {
  Sweep sweep{.kind = Sweep::Kind::Smoothing, .chosen = pathways.density().smoothing};
  for (const double factor : {0.64, 0.8, 1.0, 1.25, 1.5}) {
    progress.report("Checking the smoothing", factor / 1.5);
    sweep.values.push_back(factor * sweep.chosen);
    sweep.taus.push_back(pathways.tauWith(sweep.values.back(), which, progress));
  }
  findPlateau(sweep);
  return sweep;
}

/// Solves the checked case with one choice changed and the others held.
class Variations {
 public:
  Variations(Backend& backend, std::shared_ptr<const Structure> structure, const Settings& settings, const Row& row,
             const Progress& progress)
      : backend_(backend),
        structure_(std::move(structure)),
        electrodes_(settings.electrodes),
        row_(row),
        progress_(progress) {
    electrodes_.kind = row.electrodeKind;
    if (row.slab) electrodes_.slab = row.slab;
  }

  std::vector<Sweep> all() const {
    std::vector<Sweep> sweeps;
    for (const BondVariation& variation : bondVariationsOf(*structure_))
      sweeps.push_back(sweep(variation.kind, variation.chosen, variation.nearby));
    if (!row_.slab) return sweeps;
    if (const double slab = *row_.slab; slab > 0)
      sweeps.push_back(sweep(Sweep::Kind::Slab, slab, valuesAround(slab, slab, {-0.5, -0.25, 0, 0.5, 1, 2})));
    if (structure_->cell().periodic[row_.which.axis])
      sweeps.push_back(sweep(Sweep::Kind::Origin, 0, valuesAround(0, 0.125, {0, 1, 2, 3, 4, 5, 6, 7})));
    return sweeps;
  }

 private:
  /// Less the values for which no row can be computed.
  Sweep sweep(Sweep::Kind kind, double chosen, const std::vector<double>& values) const {
    Sweep result{kind, {}, {}, chosen};
    const std::string stage = fmt::format("Checking the {}", sweepName(result));
    for (const double& value : values) {
      progress_.report(stage, static_cast<double>(&value - values.data()) / static_cast<double>(values.size()));
      const Row row = value == chosen ? row_ : solveWith(kind, value);
      if (value != chosen && (!row.connected || row.converged == false)) continue;
      result.values.push_back(value);
      result.taus.push_back(row.tauFactor.value_or(kNoValue));
    }
    findPlateau(result);
    return result;
  }

  Row solveWith(Sweep::Kind kind, double value) const {
    std::shared_ptr<const Sample> sample = structure_->sharedSample();
    ElectrodeSettings electrodes = electrodes_;
    if (kind == Sweep::Kind::Slab) electrodes.slab = value;
    if (kind == Sweep::Kind::Origin) {
      sample = std::make_shared<Sample>(sample->withOriginMoved(sample->cell().vectors[row_.which.axis] * value));
    }
    const auto structure = kind == Sweep::Kind::Slab ? structure_
                                                     : std::make_shared<const Structure>(
                                                           backend_, sample, variedBonds(*structure_, kind, value),
                                                           std::vector<Notice>(), progress_.stop);
    return AtomSolution(structure, row_.which, electrodes, Monitor{{progress_.stop}}).row();
  }

  Backend& backend_;
  std::shared_ptr<const Structure> structure_;
  ElectrodeSettings electrodes_;
  const Row& row_;
  const Progress& progress_;
};

/// A number of the bond rule needs a plateau that goes on past the chosen value; the slab and origin should not
/// matter at all, and nothing should where there is no path.
bool isSteady(const Sweep& sweep) {
  if (!sweep.plateau) return false;
  const auto [low, high] = *sweep.plateau;
  const bool fromStart = low == sweep.values.front();
  const bool hasPath = !std::isnan(sweep.taus[std::ranges::find(sweep.values, sweep.chosen) - sweep.values.begin()]);
  if (hasPath && variesBonds(sweep)) return (fromStart || low < sweep.chosen) && high > sweep.chosen;
  return fromStart && high == sweep.values.back();
}

std::string describeRange(const Sweep& sweep) {
  std::vector<double> finite;
  std::ranges::copy_if(sweep.taus, std::back_inserter(finite), [](double tau) { return !std::isnan(tau); });
  if (finite.empty()) return "there is no path";
  const auto [low, high] = std::ranges::minmax(finite);
  return fmt::format("tau_factor runs from {:.4g} to {:.4g} ({:.1f}%){}", low, high, 100 * (high / low - 1),
                     finite.size() < sweep.taus.size() ? ", and for some there is no path" : "");
}

Notice describeSweep(const Sweep& sweep, bool hasPath) {
  const bool ofBonds = variesBonds(sweep);
  std::string text =
      sweep.kind == Sweep::Kind::Origin
          ? fmt::format("Over {} shifts of the cell's origin, {}.", sweep.values.size(), describeRange(sweep))
          : fmt::format("Over {}s from {:.4g} to {:.4g}, {}.", sweepName(sweep), sweep.values.front(),
                        sweep.values.back(), describeRange(sweep));
  if (sweep.values.size() == 1) text = fmt::format("No other {} gives a result to compare with.", sweepName(sweep));
  const auto firstPath = std::ranges::find_if(sweep.taus, [](double tau) { return !std::isnan(tau); });
  if (ofBonds && !hasPath && firstPath != sweep.taus.end()) {
    text += fmt::format(" A path appears at {:.4g}.", sweep.values[firstPath - sweep.taus.begin()]);
  }
  if (ofBonds && hasPath) {
    text += sweep.plateau
                ? fmt::format(" It stays within {}% from {:.4g} to {:.4g}{}.", 100 * kPlateau, (*sweep.plateau)[0],
                              (*sweep.plateau)[1],
                              isSteady(sweep)
                                  ? ", a plateau"
                                  : fmt::format(", but the chosen {} is at that plateau's edge", sweepName(sweep)))
                : fmt::format(" There is no plateau around the chosen {}.", sweepName(sweep));
  }
  return {isSteady(sweep) ? Notice::Level::Info : Notice::Level::Warning,
          ofBonds ? Notice::Topic::Bonds : Notice::Topic::Electrodes, text};
}

Notice sumUp(const std::vector<Sweep>& sweeps, const Row& row) {
  constexpr auto kTopic = Notice::Topic::Solver;
  if (sweeps.empty())
    return Notice::info(kTopic, "With this bond rule and boundary there is no cutoff, slab or cut to vary.");
  std::vector<std::string> tried;
  std::vector<std::string> unsteady;
  for (const Sweep& sweep : sweeps) {
    tried.push_back(fmt::format("the {}", sweepName(sweep)));
    if (!isSteady(sweep)) unsteady.push_back(tried.back());
  }
  const std::string result =
      row.tauFactor ? fmt::format("tau_factor {:.4g}", *row.tauFactor) : "the verdict of no path";
  if (unsteady.empty()) {
    return Notice::info(
        kTopic, fmt::format("In sum, {} holds{} against {}.", result,
                            row.tauFactor ? fmt::format(" to {}%", 100 * kPlateau) : "", listInWords(tried, "and")));
  }
  return Notice::warning(
      kTopic, fmt::format("In sum, {} depends on {}; report it with {}, and with its range.", result,
                          listInWords(unsteady, "and"), unsteady.size() == 1 ? "that choice" : "those choices"));
}

}  // namespace

CheckReport checkResult(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame, const Settings& settings,
                        Case which, const Progress& progress) {
  const Subjects subject = subjectOf(settings, *frame);
  if (overlap(subject, kPores))
    return checkGrid(pipeline.backend(), *pipeline.solvePores(frame, settings, which, Monitor{progress}), progress);
  const Row row = pipeline.solution(frame, settings, which, Monitor{progress})->row();
  CheckReport report{which};
  if (!row.connected) {
    report.findings.push_back(Notice::warning(Notice::Topic::Solver, "There is no result to check."));
    return report;
  }
  if (subject == kDensity) {
    report.sweeps = {sweepSmoothing(pipeline.pathways(*frame, settings, progress), which, progress)};
  } else {
    report.sweeps = Variations(pipeline.backend(), pipeline.structure(frame, settings), settings, row, progress).all();
  }
  for (const Sweep& sweep : report.sweeps) report.findings.push_back(describeSweep(sweep, row.tauFactor.has_value()));
  report.findings.push_back(sumUp(report.sweeps, row));
  return report;
}

Table checkTable(const CheckReport& report) {
  if (report.refinement) return refinementTable(report.which, *report.refinement);
  Labels varied{{kSweepNames.begin(), kSweepNames.end()}};
  std::vector<double> values;
  std::vector<double> taus;
  std::vector<std::int64_t> onPlateau;
  for (const Sweep& sweep : report.sweeps) {
    for (std::size_t k = 0; k < sweep.values.size(); ++k) {
      varied.index.push_back(static_cast<std::int32_t>(sweep.kind));
      values.push_back(sweep.values[k]);
      taus.push_back(sweep.taus[k]);
      onPlateau.push_back(
          sweep.plateau && values.back() >= (*sweep.plateau)[0] && values.back() <= (*sweep.plateau)[1] ? 1 : 0);
    }
  }
  Table table = caseTable(report.which, values.size());
  table.columns.insert(table.columns.end(),
                       {{"varied", varied}, {"value", values}, {"tau_factor", taus}, {"on_plateau", onPlateau}});
  return table;
}

}  // namespace meander
