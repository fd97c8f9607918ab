#include "core/analysis/runs/displacements.hpp"

#include "core/analysis/common/table_building.hpp"

namespace meander {
namespace {

constexpr std::int64_t kLagsPerLevel = 8;
/// They bound the memory. The longest lag is 8 × 2¹⁷ ticks.
constexpr std::size_t kLevels = 18;

}  // namespace

DisplacementAverage::DisplacementAverage(const Cell& cell, std::size_t frames)
    : normals_{cell.normal(0), cell.normal(1), cell.normal(2)}, expectedFrames_(frames), levels_(kLevels) {}

DisplacementAverage::Squares DisplacementAverage::Lag::mean() const {
  Squares sum;
  for (const Squares& group : groups) {
    sum.alongAxes += group.alongAxes;
    sum.whole += group.whole;
    sum.count += group.count;
  }
  return {sum.alongAxes / sum.count, sum.whole / sum.count, sum.count};
}

void DisplacementAverage::addSquares(const std::vector<Vec3>& from, const std::vector<Vec3>& to, Lag& lag) const {
  // Many atoms are grouped by their number. Few would leave groups empty, so they move on to others as the run goes.
  const std::size_t stretch = to.size() < kGroups ? frames_ * kGroups / (expectedFrames_ + 1) : 0;
  for (std::size_t atom = 0; atom < to.size(); ++atom) {
    const Vec3 step = to[atom] - from[atom];
    if (std::isnan(step.x)) continue;
    Squares& squares = lag.groups[(atom + stretch) % kGroups];
    for (int k = 0; k < 3; ++k) squares.alongAxes[k] += dot(step, normals_[k]) * dot(step, normals_[k]);
    squares.whole += dot(step, step);
    ++squares.count;
  }
  ++lag.origins;
}

void DisplacementAverage::add(std::optional<std::int64_t> tick, std::vector<Vec3> displacements) {
  ++frames_;
  last_ = std::make_shared<const std::vector<Vec3>>(std::move(displacements));
  for (std::size_t level = 0; tick && level < kLevels && *tick % (std::int64_t{1} << level) == 0; ++level) {
    const std::int64_t longest = kLagsPerLevel << level;
    std::deque<Snapshot>& earlier = levels_[level];
    std::erase_if(earlier, [&](const Snapshot& origin) { return *tick - origin.tick > longest; });
    for (const Snapshot& origin : earlier) {
      // The level below has the shorter lags.
      const std::int64_t lag = *tick - origin.tick;
      if (level == 0 || 2 * lag > longest) addSquares(*origin.displacements, *last_, lags_[lag]);
    }
    earlier.push_back({*tick, last_});
  }
}

std::optional<DisplacementAverage::Slope> DisplacementAverage::slope(int axis, std::int64_t from,
                                                                     std::int64_t to) const {
  if (!lags_.contains(from) || !lags_.contains(to)) return std::nullopt;
  const auto ticks = static_cast<double>(to - from);
  const double mean = (lags_.at(to).mean().alongAxes[axis] - lags_.at(from).mean().alongAxes[axis]) / ticks;
  double squares = 0;
  double groups = 0;
  for (std::size_t group = 0; group < kGroups; ++group) {
    const Squares& early = lags_.at(from).groups[group];
    const Squares& late = lags_.at(to).groups[group];
    if (early.count == 0 || late.count == 0) continue;
    const double own = (late.alongAxes[axis] / late.count - early.alongAxes[axis] / early.count) / ticks;
    squares += (own - mean) * (own - mean);
    ++groups;
  }
  if (groups < 4) return std::nullopt;
  return Slope{mean, std::sqrt(squares / (groups * (groups - 1)))};
}

/// From the earliest two octaves in which the displacement grows about as t, above the offset that vibration adds, and
/// whose slope every later octave shares. Early lags have the most origins, but may still show flight, vibration, or
/// motion within a cage.
std::optional<Diffusivity> DisplacementAverage::diffusivity(int axis, double elapsedTicks, double tickLength) const {
  const auto longest = static_cast<std::int64_t>(elapsedTicks / 2);
  for (std::int64_t start = 1; 4 * start <= longest; start *= 2) {
    const auto fit = slope(axis, start, 4 * start);
    if (!fit || !(fit->value > 4 * fit->error)) continue;
    const double exponent =
        std::log2(lags_.at(4 * start).mean().alongAxes[axis] / lags_.at(start).mean().alongAxes[axis]) / 2;
    bool isLinear = exponent >= 0.7 && exponent <= 1.15;
    for (std::int64_t lag = start; isLinear && 2 * lag <= longest; lag *= 2) {
      const auto octave = slope(axis, lag, 2 * lag);
      isLinear = !octave || std::abs(octave->value - fit->value) <= 0.01 * fit->value + 3 * octave->error;
    }
    if (!isLinear) continue;
    const double time = static_cast<double>(start) * tickLength;
    return Diffusivity{fit->value / (2 * tickLength), fit->error / (2 * tickLength), {time, 4 * time}};
  }
  return std::nullopt;
}

Displacements DisplacementAverage::result(double elapsedTicks, double tickLength, const std::string& timeUnit) const {
  struct Line {
    double lag;
    Squares mean;
    std::int64_t origins;
  };
  std::vector<Line> lines{{0, {}, static_cast<std::int64_t>(frames_)}};
  for (const auto& [ticks, lag] : lags_) {
    if (static_cast<double>(ticks) < elapsedTicks)
      lines.push_back({static_cast<double>(ticks), lag.mean(), lag.origins});
  }
  Lag whole;
  addSquares(std::vector<Vec3>(last_->size()), *last_, whole);
  lines.push_back({elapsedTicks, whole.mean(), 1});

  Displacements found{.firstToLast = lines.back().mean.alongAxes, .timeUnit = timeUnit};
  addColumn(found.table, "lag", lines, &Line::lag);
  addColumn(found.table, "time", lines, [&](const Line& line) { return line.lag * tickLength; });
  for (int axis = 0; axis < 3; ++axis) {
    addColumn(found.table, std::string("msd_") + axisName(axis), lines,
              [&](const Line& line) { return line.mean.alongAxes[axis]; });
    found.diffusivities[axis] = diffusivity(axis, elapsedTicks, tickLength);
  }
  addColumn(found.table, "msd", lines, [](const Line& line) { return line.mean.whole; });
  addColumn(found.table, "origins", lines, &Line::origins);
  found.table.columns.push_back({"time_unit", Labels{{timeUnit}, std::vector<std::int32_t>(lines.size())}});
  for (const Line& line : lines) found.reach = std::fmax(found.reach, std::sqrt(line.mean.whole));
  return found;
}

}  // namespace meander
