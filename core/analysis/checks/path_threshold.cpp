#include "core/analysis/checks/path_threshold.hpp"

#include <algorithm>
#include <numeric>

#include "core/analysis/atoms/electrodes.hpp"
#include "core/model/rounding.hpp"

namespace meander {
namespace {

using PathTest = std::function<bool(double value)>;

struct Bracket {
  double without;  ///< A value that gives no path.
  double with;
};

/// From the clusters alone, without a solve.
bool hasPathUnder(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame, const Settings& settings, Case which,
                  const Progress& progress) {
  if (effectivePhase(settings, *frame) == Phase::Atoms) {
    const auto structure = pipeline.structure(frame, settings, progress);
    if (which.boundary == Boundary::Periodic) return (structure->summary().wrapMask >> which.axis & 1) != 0;
    const auto problem = structure->pose(ElectrodeChoice(*structure, which, settings.electrodes).input());
    return problem && problem->connectivity().connectedAtoms > 0;
  }
  const auto space = pipeline.poreGrids(frame, settings, progress).space(which, progress);
  if (space->geometry().choices().volume) return space->pose(which)->connectedVolume() > 0;
  return probePasses(space->geometry(), space->probe(), which, progress.stop);
}

/// Where the rows first change from one verdict to the other.
std::optional<Bracket> bracketAmong(std::span<const double> values, std::span<const Row> rows) {
  std::optional<std::size_t> last;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (!rows[k].connected) continue;
    if (last && rows[*last].connected != rows[k].connected)
      return *rows[k].connected ? Bracket{values[*last], values[k]} : Bracket{values[k], values[*last]};
    last = k;
  }
  return std::nullopt;
}

/// Values past the plan's, for a setting that only adds or only removes edges as it grows. Longer bonds soon take much
/// memory, so they are tried up to twice as long.
std::vector<double> valuesBeyond(const SweepPlan& plan, bool hasPath) {
  const std::string& name = plan.setting->about.name;
  if (name == "hydrogen-angle") return {hasPath ? 180.0 : 0.0};
  const bool mayBeZero = name == "gap" || name == "bond-tolerance";
  if (!mayBeZero && name != "cutoff" && name != "hydrogen-distance" && name != "junction-cutoff") return {};
  const double first = plan.values.front();
  const double last = plan.values.back();
  if (!hasPath) return {1.25 * last, 1.6 * last, 2 * last};
  return mayBeZero ? std::vector{0.0} : std::vector{first / 2, first / 8, first / 1000};
}

std::optional<Bracket> bracketBeyond(const SweepPlan& plan, std::span<const Row> rows, const PathTest& hasPath) {
  const auto known = std::ranges::find_if(rows, [](const Row& row) { return row.connected.has_value(); });
  if (known == rows.end()) return std::nullopt;
  const bool verdict = *known->connected;
  double inner = plan.values[known - rows.begin()];
  for (const double outer : valuesBeyond(plan, verdict)) {
    if (hasPath(outer) != verdict) return verdict ? Bracket{outer, inner} : Bracket{inner, outer};
    inner = outer;
  }
  return std::nullopt;
}

/// Until the ends are `precision` of their size apart or, with 0, neighbouring doubles.
Bracket bisected(Bracket bracket, double precision, const PathTest& hasPath) {
  // A threshold at 0 would else take a thousand steps.
  const double least = 1e-18 * std::abs(bracket.with - bracket.without);
  while (std::abs(bracket.with - bracket.without) > std::max(least, precision * std::abs(bracket.with))) {
    const double middle = std::midpoint(bracket.without, bracket.with);
    if (middle == bracket.with || middle == bracket.without) break;
    (hasPath(middle) ? bracket.with : bracket.without) = middle;
  }
  return bracket;
}

/// Such as an image's grey level.
double roundestIn(const Bracket& bracket) {
  const auto [low, high] = std::minmax(bracket.without, bracket.with);
  if (low <= 0 && high >= 0) return 0;
  for (int digits = 1; digits < 12; ++digits) {
    const double rounded = roundToDigits(std::midpoint(low, high), digits);
    if (rounded >= low && rounded <= high) return rounded;
  }
  return bracket.with;
}

}  // namespace

std::optional<PathThreshold> findPathThreshold(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame,
                                               const Settings& settings, const SweepPlan& plan,
                                               std::span<const Row> rows, const Progress& progress) {
  // A wide enough kernel joins any density, so that value says nothing about the sample.
  if (plan.name() == "smoothing") return std::nullopt;
  if (plan.name() == "probe") {
    const auto measured = std::ranges::find_if(rows, [](const Row& row) { return row.poreLimitingDiameter > 0.0; });
    if (measured != rows.end()) return PathThreshold{*measured->poreLimitingDiameter / 2, false};
  }
  const Case which = rows.front().which;
  const PathTest hasPath = [&](double value) {
    progress.throwIfStopped();
    return hasPathUnder(pipeline, frame, plan.appliedTo(settings, value), which, {progress.stop});
  };
  std::optional<Bracket> bracket = bracketAmong(plan.values, rows);
  try {
    if (!bracket) bracket = bracketBeyond(plan, rows, hasPath);
  } catch (const LimitError&) {
    return std::nullopt;  // Nobody asked for bonds that long.
  }
  if (!bracket) return std::nullopt;
  // The edges are tested in double precision, and the pores in single.
  const bool ofAtoms = effectivePhase(settings, *frame) == Phase::Atoms;
  const Bracket found = bisected(*bracket, ofAtoms ? 0 : 1e-7, hasPath);
  return PathThreshold{ofAtoms ? found.with : roundestIn(found), found.with > found.without};
}

}  // namespace meander
