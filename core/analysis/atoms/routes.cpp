#include "core/analysis/atoms/routes.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace meander {
namespace {

/// Up to `count` distinct starts, at equal steps of their summed weight.
template <class WeightOf>
std::vector<PathStart> spreadOver(const std::vector<PathStart>& starts, std::size_t count, WeightOf weightOf) {
  if (starts.size() <= count) return starts;
  const double total = std::transform_reduce(starts.begin(), starts.end(), 0.0, std::plus(), weightOf);
  std::vector<PathStart> picked;
  double before = 0;
  double next = 0;
  for (std::size_t k = 0; k < starts.size() && picked.size() < count; ++k) {
    before += weightOf(starts[k]);
    if (before <= next) continue;
    picked.push_back(starts[k]);
    next = static_cast<double>(picked.size()) * total / static_cast<double>(count);
  }
  return picked;
}

}  // namespace

std::vector<Bottleneck> findBottlenecks(const AtomSolution& solution, std::size_t count) {
  if (solution.row().connected != true) return {};
  const auto atoms = static_cast<std::size_t>(solution.structure().summary().atoms);
  std::vector<Bottleneck> necks;
  for (const CarryingEdge& edge : solution.run(op::StrongestEdges{static_cast<std::int32_t>(std::min(count, atoms))})) {
    const double current = std::abs(edge.current);
    if (!(current > 0)) continue;
    necks.push_back({edge.from, edge.to, edge.centre, current, current / solution.measures().current});
    if (edge.current < 0) std::swap(necks.back().from, necks.back().to);
  }
  std::ranges::stable_sort(necks, std::greater(), &Bottleneck::current);
  necks.resize(std::min(count, necks.size()));
  return necks;
}

std::vector<Path> tracePaths(const AtomSolution& solution, Path::Kind kind, std::size_t count) {
  if (solution.row().connected != true || solution.row().which.boundary == Boundary::Periodic) return {};
  const bool descent = kind == Path::Kind::Descent;
  std::vector<PathStart> starts = solution.run(op::PathStarts{kind});
  std::ranges::sort(starts, {}, [&](const PathStart& start) {
    return std::pair(descent ? -start.outflow : start.distance, start.atom);
  });
  starts = spreadOver(starts, count, [&](const PathStart& start) { return descent ? start.outflow : 1; });

  std::vector<Path> paths;
  for (std::int32_t current = -1; const PathPoint& point : solution.run(op::TracePaths{kind, starts})) {
    if (std::exchange(current, point.path) != point.path) {
      paths.push_back({kind, {point.atom}, {point.step}, 0, starts[current].outflow / solution.measures().current});
      continue;
    }
    Path& path = paths.back();
    path.nodes.push_back(point.atom);
    path.points.push_back(path.points.back() + point.step);
    path.length += norm(point.step);
  }
  return paths;
}

}  // namespace meander
