#pragma once

#include "core/kernels/base/reductions.hpp"
#include "core/kernels/base/wrapping.hpp"
#include "core/kernels/network/graph.hpp"

namespace meander::kernels {

/// True for every atom but the strays.
struct BodyAtoms {
  const int* clusterOf;
  const ClusterInfo* clusters;
  int strayBelow;

  MEANDER_KERNEL bool operator()(int atom) const { return clusters[clusterOf[atom]].atoms >= strayBelow; }
};

struct VacuumGap {
  double width = 0;          ///< 0 where no gap is wider than the longest edge.
  double middle = 0;         ///< A height relative to the cell's origin, within one period.
  bool bodyIsBelow = false;  ///< No atom of the body lies between the middle and the upper face.
};

/// The widest stretch along a periodic axis that holds no atom of the body. Such a gap is wider than a bin, so the
/// extremes of each bin find it without a sort.
template <class Ex>
VacuumGap findVacuumGap(Ex& ex, const GraphView& graph, const BodyAtoms& inBody, int axis, double longestEdge) {
  const Vec3 normal = graph.cell.normal(axis);
  const double period = graph.cell.thickness(axis);
  const int bins = static_cast<int>(std::min<double>(graph.atoms, std::floor(period / longestEdge))) + 1;
  const double binsPerLength = bins / period;
  const Buffer<Ex, Word> lowest = filled(ex, bins, toBits(kInfinity));
  const Buffer<Ex, Word> highest = filled(ex, bins, Word{0});
  Word* low = lowest.data();
  Word* high = highest.data();
  ex.forEach(
      graph.atoms, MEANDER_LAMBDA(int atom) {
        if (!inBody(atom)) return;
        const double height = dot(graph.positions[atom], normal);
        const auto bin = static_cast<int>(clamped(height * binsPerLength, 0, bins - 1.0));
        // A period is added because a wrapped height can be just below 0.
        atomic::lower(low + bin, toBits(height + period));
        atomic::raise(high + bin, toBits(height + period));
      });

  const std::vector<Word> lows = download(ex, lowest);
  const std::vector<Word> highs = download(ex, highest);
  double first = kNoValue;
  double previous = kNoValue;
  VacuumGap widest;
  // Of equal gaps, as in a crystal of unbonded layers, the lowest is taken.
  const auto consider = [&](double next, bool holdsFace) {
    if (!(next - previous > widest.width * (1 + kTie))) return;
    const double middle = (previous + next) / 2;
    widest = {next - previous, std::fmod(middle, period), holdsFace && middle < 2 * period};
  };
  for (int bin = 0; bin < bins; ++bin) {
    if (highs[bin] == 0) continue;
    if (std::isnan(first)) first = fromBits(lows[bin]);
    consider(fromBits(lows[bin]), false);
    previous = fromBits(highs[bin]);
  }
  consider(first + period, true);
  return widest.width > longestEdge * (1 + kTie) ? widest : VacuumGap{};
}

/// Along an axis that is not periodic: the cell's thickness less the body's.
template <class Ex>
double findEmptyThickness(Ex& ex, const GraphView& graph, const BodyAtoms& inBody, int axis) {
  const Vec3 normal = graph.cell.normal(axis);
  const auto heights = ex.template reduce<Extent>(
      graph.atoms, MEANDER_LAMBDA(int atom, Extent& part) {
        if (inBody(atom)) part.include(dot(graph.positions[atom], normal));
      });
  return graph.cell.thickness(axis) - (heights.high - heights.low);
}

}  // namespace meander::kernels
