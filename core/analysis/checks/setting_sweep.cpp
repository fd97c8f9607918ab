#include "core/analysis/checks/setting_sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/checks/bond_variations.hpp"
#include "core/analysis/runs/pathways.hpp"
#include "core/model/rounding.hpp"

namespace meander {
namespace {

void spreadRoundly(SweepPlan& plan, double from, double to) {
  plan.spread(from > 0 ? roundToDigits(from, 2) : 0, roundToDigits(to, 2));
}

/// From 0 to just past the largest probe that passes along any axis.
void spreadProbes(SweepPlan& plan, Pipeline& pipeline, const std::shared_ptr<const Frame>& frame,
                  const Settings& settings, const Progress& progress) {
  PoreGrids& grids = pipeline.poreGrids(frame, settings, progress);
  double widest = 0;
  for (const Case which : requestedCases(settings, grids.cell().periodic)) {
    if (which.boundary == Boundary::Periodic && !grids.cell().periodic[which.axis]) continue;
    const auto space = grids.space(which, progress);
    const double diameter = space->geometry().poreLimitingDiameter(which, progress.stop).value_or(0);
    widest = std::max({widest, diameter, space->grid().voxelSize()});
  }
  if (widest > 0) spreadRoundly(plan, 0, 0.55 * widest);
}

/// Two and a half times as far as a check goes.
void spreadAround(SweepPlan& plan, const BondVariation& variation) {
  const auto widened = [&](double value) { return variation.chosen + 2.5 * (value - variation.chosen); };
  const double most = variation.kind == Sweep::Kind::HydrogenAngle ? 180 : kInfinity;
  spreadRoundly(plan, widened(variation.nearby.front()), std::min(most, widened(variation.nearby.back())));
}

/// Leaves the values empty where nothing suggests a range.
void chooseSweptValues(SweepPlan& plan, Pipeline& pipeline, const std::shared_ptr<const Frame>& frame,
                       const Settings& settings, const Progress& progress) {
  const std::string name = plan.name();
  std::optional<double> value = plan.valueIn(settings);
  if (name == "probe") return spreadProbes(plan, pipeline, frame, settings, progress);
  if (name == "threshold") {
    const std::optional<double> level = pipeline.sample(frame, settings, progress)->frame().volume->threshold;
    if (level > 0.0) spreadRoundly(plan, 0.75 * *level, 1.25 * *level);
    return;
  }
  if (name == "junction" || plan.setting->about.name == "pair-factor") {
    plan.isLogarithmic = true;
    return plan.spread(1e-4, 10);
  }
  if (subjectOf(settings, *frame) == kAtoms) {
    const auto structure = pipeline.structure(frame, settings, progress);
    for (const BondVariation& variation : bondVariationsOf(*structure)) {
      if (variation.setting == name) return spreadAround(plan, variation);
    }
    if (!value && (name == "slab" || name == "cutoff")) value = structure->defaultSlab();
    if (!value && name == "junction-cutoff") value = 2 * structure->defaultSlab();
  }
  if (name == "smoothing") {
    const double radius = pipeline.pathways(*frame, settings, progress).density().smoothing;
    return spreadRoundly(plan, 0.8 * radius, 2.5 * radius);
  }
  if (value > 0.0) spreadRoundly(plan, *value / 2, *value * 2);
}

std::string usualSweep(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame, const Settings& settings,
                       const Progress& progress) {
  if (subjectOf(settings, *frame) == kDensity) return "smoothing";
  if (subjectOf(settings, *frame) != kAtoms) return "probe";
  if (settings.bonds.junctionCutoff) return "junction-cutoff";
  const auto structure = pipeline.structure(frame, settings, progress);
  const std::vector<BondVariation> variations = bondVariationsOf(*structure);
  // The file's bonds take a tolerance only where Meander completes them.
  if (variations.empty() || structure->bonds().rule == BondRule::File) return "slab";
  return std::string(variations.front().setting);
}

/// A value that passes a limit leaves a gap in the table, and no more.
std::vector<Row> rowsOrReason(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame, const Settings& settings,
                              std::span<const Case> cases, const std::stop_token& stop) {
  try {
    return pipeline.rows(frame, settings, Monitor{{stop}});
  } catch (const LimitError& error) {
    std::vector<Row> rows;
    for (const Case which : cases)
      rows.push_back({.which = which, .notices = {Notice::warning(Notice::Topic::Solver, error.what())}});
    return rows;
  }
}

}  // namespace

SweepPlan planSweep(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame, const Settings& settings,
                    const Progress& progress) {
  SweepPlan plan =
      sweepPlanOf(settings.sweep.empty() ? usualSweep(pipeline, frame, settings, progress) : settings.sweep);
  if (!overlap(plan.setting->about.appliesTo, subjectOf(settings, *frame))) {
    throw UsageError(fmt::format("'{}' has no effect on the {}, so it cannot be swept", plan.name(),
                                 nameOf(settings.phase.value_or(effectivePhase(settings, *frame)))));
  }
  if (plan.values.empty()) chooseSweptValues(plan, pipeline, frame, settings, progress);
  if (plan.values.empty())
    throw UsageError(fmt::format("a sweep of '{0}' needs a range, as in {0}=FROM:TO", plan.name()));
  validate(plan.appliedTo(settings, plan.values.back()));
  return plan;
}

SettingSweep sweepSetting(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame, const Settings& settings,
                          const Progress& progress) {
  SettingSweep sweep{planSweep(pipeline, frame, settings, progress), subjectOf(settings, *frame)};
  const std::vector<double>& values = sweep.plan.values;
  const Cell cell = pipeline.cell(frame, sweep.plan.appliedTo(settings, values.front()), progress);
  const std::vector<Case> cases = requestedCases(settings, cell.periodic);
  for (const Case which : cases) sweep.cases.push_back({which});

  for (std::size_t k = 0; k < values.size(); ++k) {
    progress.report("Sweeping", static_cast<double>(k) / static_cast<double>(values.size()));
    const std::vector<Row> rows =
        rowsOrReason(pipeline, frame, sweep.plan.appliedTo(settings, values[k]), cases, progress.stop);
    for (SettingSweep::OfCase& series : sweep.cases) {
      const auto row = std::ranges::find(rows, series.which, &Row::which);
      series.rows.push_back(row != rows.end() ? *row : Row{.which = series.which});
    }
  }
  for (std::size_t k = 0; k < cases.size(); ++k) {
    progress.report("Finding where a path appears", static_cast<double>(k) / static_cast<double>(cases.size()));
    sweep.cases[k].threshold = findPathThreshold(pipeline, frame, settings, sweep.plan, sweep.cases[k].rows, progress);
  }
  return sweep;
}

}  // namespace meander
