#include "core/analysis/pores/streamlines.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/kernels/pores/voxel_set.hpp"

namespace meander {
namespace {

/// A solved field, addressed by places: coordinates in voxels along the cell's vectors, which run on past periodic
/// faces.
class FlowField {
 public:
  explicit FlowField(const PoreSolution& solution)
      : grid_(solution.space().grid()),
        axis_(solution.row().which.axis),
        shape_(kernels::shapeOf(grid_)),
        perLength_(kernels::voxelGradients(grid_)),
        potentials_(solution.read(Field::Potential)),
        fluxes_(solution.read(Field::Flux)) {
    shape_.periodic[axis_] = solution.row().which.boundary == Boundary::Periodic;
  }

  static Shift voxelAt(const Vec3& place) {
    return tripleCast<int>(Vec3{std::floor(place.x), std::floor(place.y), std::floor(place.z)});
  }
  Vec3 positionOf(const Vec3& place) const { return grid_.cell.origin + kernels::placeOf(grid_, place); }

  /// NaN outside the connected pores.
  double potentialOf(const Shift& voxel) const {
    const kernels::VoxelIndex index = shape_.find(voxel);
    return index < 0 ? kNoValue : static_cast<double>(potentials_[index]) + shape_.imageOf(voxel[axis_], axis_);
  }

  /// In voxels; of a voxel in the connected pores.
  Vec3 flowOf(const Shift& voxel) const {
    const float* flux = &fluxes_[3 * static_cast<std::size_t>(shape_.find(voxel))];
    const Vec3 vector{flux[0], flux[1], flux[2]};
    return {dot(vector, perLength_.x), dot(vector, perLength_.y), dot(vector, perLength_.z)};
  }

  struct Local {
    Vec3 direction{};  ///< One voxel long, or 0.
    double potential = 0;
  };

  /// Trilinear, among the connected voxels around the place.
  Local at(const Vec3& place) const {
    const Vec3 corner = place - Vec3{0.5, 0.5, 0.5};
    const Shift first = voxelAt(corner);
    Local sum;
    double weights = 0;
    for (int bits = 0; bits < 8; ++bits) {
      const Shift voxel = first + Shift{bits & 1, bits >> 1 & 1, bits >> 2};
      const double potential = potentialOf(voxel);
      if (std::isnan(potential)) continue;
      double weight = 1;
      for (int k = 0; k < 3; ++k) weight *= 1 - std::abs(corner[k] - voxel[k]);
      sum.direction += flowOf(voxel) * weight;
      sum.potential += potential * weight;
      weights += weight;
    }
    const double speed = norm(sum.direction);
    return {speed > 0 ? sum.direction / speed : Vec3{}, sum.potential / weights};
  }

 private:
  Grid grid_;
  int axis_;
  kernels::GridShape shape_;  ///< Not periodic along the axis between electrodes.
  Triple<Vec3> perLength_;
  std::vector<float> potentials_;
  std::vector<float> fluxes_;
};

/// Which of the weights holds the share `share` of their sum, and how far into it, as one coordinate.
double placeAmong(std::span<const double> weights, double share) {
  double rest = share * std::reduce(weights.begin(), weights.end());
  std::size_t k = 0;
  for (; k + 1 < weights.size() && rest >= weights[k]; ++k) rest -= weights[k];
  return static_cast<double>(k) + (weights[k] > 0 ? std::clamp(rest / weights[k], 0.01, 0.99) : 0.5);
}

/// A Fibonacci lattice on the upper face, stretched so that each point stands for the same current.
std::vector<Vec3> startingPlaces(const FlowField& field, const Grid& grid, int axis, std::size_t count) {
  const int across = (axis + 1) % 3;
  const int along = (axis + 2) % 3;
  std::vector<std::vector<double>> currents(grid.counts[along], std::vector<double>(grid.counts[across]));
  std::vector<double> rowCurrents(grid.counts[along]);
  Shift voxel{};
  voxel[axis] = grid.counts[axis] - 1;
  for (voxel[along] = 0; voxel[along] < grid.counts[along]; ++voxel[along]) {
    for (voxel[across] = 0; voxel[across] < grid.counts[across]; ++voxel[across]) {
      if (std::isnan(field.potentialOf(voxel))) continue;
      rowCurrents[voxel[along]] += currents[voxel[along]][voxel[across]] = std::max(0.0, -field.flowOf(voxel)[axis]);
    }
  }
  std::vector<Vec3> places(count);
  for (std::size_t k = 0; k < count; ++k) {
    const double ordinal = static_cast<double>(k) + 0.5;
    places[k][axis] = grid.counts[axis] * (1 - 1e-12);
    places[k][along] = placeAmong(rowCurrents, ordinal / static_cast<double>(count));
    places[k][across] =
        placeAmong(currents[static_cast<std::size_t>(places[k][along])], std::fmod(ordinal * std::numbers::phi, 1.0));
  }
  return places;
}

/// The neighbour of lowest potential, if one is lower. Those beyond an edge or a corner are a last resort.
std::optional<Shift> lowerNeighbour(const FlowField& field, const Shift& voxel) {
  std::optional<Shift> lowest;
  for (int reach = 1; reach <= 3 && !lowest; ++reach) {
    for (int code = 0; code < 27; ++code) {
      const Shift step{code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1};
      if (dot(step, step) == reach && field.potentialOf(voxel + step) < field.potentialOf(lowest.value_or(voxel)))
        lowest = voxel + step;
    }
  }
  return lowest;
}

/// Midpoint steps that slide along walls. Where they stall, the line goes from voxel to voxel until it is lower than
/// ever, so it cannot circle. Empty if it finds no way down.
Streamline traceFrom(const FlowField& field, Vec3 place, int axis) {
  constexpr double kStep = 0.5;
  constexpr int kPatience = 12;
  Streamline line;
  const auto record = [&] {
    const Vec3 point = field.positionOf(place);
    if (!line.points.empty()) line.length += norm(point - line.points.back());
    line.points.push_back(point);
    line.potentials.push_back(static_cast<float>(field.at(place).potential));
  };
  double lowest = field.potentialOf(FlowField::voxelAt(place));
  if (std::isnan(lowest)) return {};
  record();
  for (int stalled = 0; place[axis] > 0; record()) {
    const Shift voxel = FlowField::voxelAt(place);
    if (stalled < kPatience) {
      Vec3 step = field.at(place + field.at(place).direction * (kStep / 2)).direction * kStep;
      if (place[axis] + step[axis] < 0) step = step * (-place[axis] / step[axis]);
      for (int k = 0; k < 3; ++k) {
        Vec3 next = place;
        next[k] += step[k];
        if (k == axis && next[k] < 1e-9) next[k] = 0;
        if (!std::isnan(field.potentialOf(FlowField::voxelAt(next)))) place = next;
      }
    } else if (voxel[axis] == 0) {
      place[axis] = 0;
    } else if (const auto lower = lowerNeighbour(field, voxel)) {
      place = tripleCast<double>(*lower) + Vec3{0.5, 0.5, 0.5};
    } else {
      return {};
    }
    const double potential = field.potentialOf(FlowField::voxelAt(place));
    stalled = potential < lowest ? 0 : stalled + 1;
    lowest = std::min(lowest, potential);
  }
  return line;
}

}  // namespace

std::vector<Streamline> traceStreamlines(const PoreSolution& solution, std::size_t count, const Progress& progress) {
  std::vector<Streamline> lines;
  if (!solution.row().tauFactor || count == 0) return lines;
  const int axis = solution.row().which.axis;
  const FlowField field(solution);
  for (const Vec3& start : startingPlaces(field, solution.space().grid(), axis, count)) {
    progress.report("Tracing streamlines", static_cast<double>(lines.size()) / static_cast<double>(count));
    if (Streamline line = traceFrom(field, start, axis); !line.points.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace meander
