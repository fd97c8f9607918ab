#include "core/analysis/pores/walk_record.hpp"

#include <algorithm>
#include <array>

namespace meander {
namespace {

std::vector<double> coordinatesOf(std::span<const op::WalkerReport> reports) {
  std::vector<double> coordinates(reports.size());
  std::ranges::transform(reports, coordinates.begin(), &op::WalkerReport::coordinate);
  return coordinates;
}

double totalWork(std::span<const op::WalkerReport> reports) {
  double work = 0;
  for (const op::WalkerReport& report : reports) work += static_cast<double>(report.work);
  return work;
}

/// Of independent values.
struct SampleMean {
  double count = 0, sum = 0, squares = 0;

  void add(double value) {
    ++count;
    sum += value;
    squares += value * value;
  }
  double mean() const { return sum / count; }
  double error() const { return std::sqrt(std::max(0.0, squares / count - mean() * mean()) / (count - 1)); }
};

/// Per walker, the mean over all its stretches of that many legs.
std::vector<double> squaredDisplacements(const std::vector<std::vector<double>>& marks, std::size_t legs) {
  std::vector<double> means(marks.front().size());
  const auto stretches = static_cast<double>(marks.size() - legs);
  for (std::size_t first = 0; first + legs < marks.size(); ++first) {
    for (std::size_t k = 0; k < means.size(); ++k) {
      const double displacement = marks[first + legs][k] - marks[first][k];
      means[k] += displacement * displacement / stretches;
    }
  }
  return means;
}

}  // namespace

WalkRecord::WalkRecord(std::span<const op::WalkerReport> start, double leg, double thickness, bool isMirrored)
    : marks_{coordinatesOf(start)},
      latest_(start.begin(), start.end()),
      leg_(leg),
      thickness_(thickness),
      isMirrored_(isMirrored) {}

double WalkRecord::workPerLeg() const { return totalWork(latest_) * leg_ / time_; }

void WalkRecord::addLeg(std::span<const op::WalkerReport> reports) {
  marks_.push_back(coordinatesOf(reports));
  work_ += totalWork(reports) - totalWork(latest_);
  latest_.assign(reports.begin(), reports.end());
  time_ += leg_;
}

void WalkRecord::doubleLeg() {
  std::vector<std::vector<double>> kept;
  for (std::size_t mark = legs() % 2; mark < marks_.size(); mark += 2) kept.push_back(std::move(marks_[mark]));
  marks_ = std::move(kept);
  leg_ *= 2;
}

void WalkRecord::keepWalkers(int count) {
  for (std::vector<double>& mark : marks_) mark.resize(count);
  latest_.resize(count);
}

WalkEstimate WalkRecord::estimate(double meanFreePath) const {
  const std::array squares{squaredDisplacements(marks_, 1), squaredDisplacements(marks_, 2),
                           squaredDisplacements(marks_, 4), squaredDisplacements(marks_, 8)};
  // Half the slope from 2ⁿ to 2ⁿ⁺¹ legs.
  const auto slope = [&](int n, int k) { return (squares[n + 1][k] - squares[n][k]) / ((2 << n) * leg_); };
  const auto wallRate = [&](int k) { return static_cast<double>(latest_[k].wallHits) / time_; };
  SampleMean diffusivity, hits, drift;
  for (int k = 0; k < walkers(); ++k) {
    if (std::isnan(latest_[k].coordinate)) continue;
    diffusivity.add(slope(2, k));
    hits.add(wallRate(k));
    drift.add(slope(0, k) - slope(1, k));
  }
  WalkEstimate result{diffusivity.mean(), hits.mean(), 1 / (hits.mean() + 1 / meanFreePath)};
  if (!(result.diffusivity > 0)) {
    result.scatter = 1;
    return result;
  }
  SampleMean share;
  for (int k = 0; k < walkers(); ++k) {
    if (!std::isnan(latest_[k].coordinate)) share.add(slope(2, k) / result.diffusivity + wallRate(k) * result.flight);
  }
  result.scatter = share.error();
  result.drift = drift.mean() / result.diffusivity;
  result.driftError = drift.error() / result.diffusivity;
  result.reach = std::sqrt(8 * result.diffusivity * leg_);
  result.layering = layering(result.reach);
  return result;
}

/// Slabs between level surfaces of the potential conduct in series, each by the sum of the squared steps taken in it.
/// Walkers that have not left their slabs show the arithmetic mean of those sums, which exceeds the harmonic mean by
/// their relative variance. That is 0 if the potential is as right for walkers as it is for a dense gas.
double WalkRecord::layering(double reach) const {
  constexpr int kMostSlabs = 32;
  const int slabs = static_cast<int>(std::min<double>(thickness_ / reach, kMostSlabs));
  if (slabs < 2) return 0;
  std::vector<SampleMean> sums(slabs);
  for (int k = 0; k < walkers(); ++k) {
    if (std::isnan(latest_[k].coordinate)) continue;
    std::array<double, kMostSlabs> own{};
    for (int leg = 0; leg < legs(); ++leg) {
      const double from = marks_[leg][k];
      const double to = marks_[leg + 1][k];
      const double cells = (from + to) / (2 * thickness_);
      const double depth = isMirrored_ ? std::abs(std::remainder(cells, 2)) : cells - std::floor(cells);
      own[std::min(static_cast<int>(depth * slabs), slabs - 1)] += (to - from) * (to - from);
    }
    for (int slab = 0; slab < slabs; ++slab) sums[slab].add(own[slab]);
  }
  SampleMean conductance, noise;
  for (const SampleMean& sum : sums) {
    conductance.add(sum.mean());
    noise.add(sum.error() * sum.error());
  }
  // What chance gives, with three standard deviations to spare.
  const double byChance = noise.mean() * (1 + 3 * std::sqrt(2.0 / slabs));
  const double variance = conductance.error() * conductance.error() * (slabs - 1);
  return std::max(0.0, variance - byChance) / (conductance.mean() * conductance.mean());
}

}  // namespace meander
