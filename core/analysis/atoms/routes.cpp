#include "core/analysis/atoms/routes.hpp"

#include <algorithm>
#include <numeric>

namespace meander {
namespace {

bool hasRole(double value, Role role) { return value == static_cast<double>(role); }

/// Up to `count` distinct nodes, at equal steps of their summed weight.
std::vector<std::int32_t> spreadOver(const std::vector<std::int32_t>& nodes, const std::vector<double>& weights,
                                     std::size_t count) {
  if (nodes.size() <= count) return nodes;
  const double total = std::reduce(weights.begin(), weights.end());
  std::vector<std::int32_t> picked;
  double before = 0;
  double next = 0;
  for (std::size_t k = 0; k < nodes.size() && picked.size() < count; ++k) {
    before += weights[k];
    if (before <= next) continue;
    picked.push_back(nodes[k]);
    next = static_cast<double>(picked.size()) * total / static_cast<double>(count);
  }
  return picked;
}

}  // namespace

std::vector<Bottleneck> findBottlenecks(const AtomSolution& solution, std::size_t count) {
  if (solution.row().connected != true) return {};
  const std::vector<Edge> edges = solution.structure().edges();
  const std::vector<double> currents = solution.edgeCurrents();
  std::vector<std::size_t> order;
  for (std::size_t k = 0; k < edges.size(); ++k) {
    if (std::abs(currents[k]) > 0) order.push_back(k);
  }
  count = std::min(count, order.size());
  std::ranges::partial_sort(order, order.begin() + static_cast<std::ptrdiff_t>(count), {},
                            [&](std::size_t k) { return std::pair(-std::abs(currents[k]), k); });

  const std::vector<Vec3> positions = solution.structure().positions();
  std::vector<Bottleneck> necks;
  for (const std::size_t k : std::span(order).first(count)) {
    const Edge& edge = edges[k];
    const Vec3 centre =
        (positions[edge.from] + positions[edge.to] + solution.structure().cell().offset(edge.shift)) / 2;
    const double current = std::abs(currents[k]);
    necks.push_back({edge.from, edge.to, centre, current, current / solution.measures().current});
    if (currents[k] < 0) std::swap(necks.back().from, necks.back().to);
  }
  return necks;
}

std::vector<Path> tracePaths(const AtomSolution& solution, Path::Kind kind, std::size_t count) {
  if (solution.row().connected != true || solution.row().which.boundary == Boundary::Periodic) return {};
  const bool descent = kind == Path::Kind::Descent;
  const std::vector<double> roles = solution.read(Field::Role);
  const std::vector<double> steps = solution.read(descent ? Field::DescentStep : Field::ShortestStep);
  const std::vector<double> outflow = solution.read(Field::Outflow);
  const auto goesOn = [&](std::size_t node) { return !std::isnan(steps[4 * node]); };

  std::vector<std::int32_t> starts;
  for (std::size_t node = 0; node < roles.size(); ++node) {
    if (hasRole(roles[node], Role::Top) && goesOn(node) && (!descent || outflow[node] > 0))
      starts.push_back(static_cast<std::int32_t>(node));
  }
  const std::vector<double> distances = descent ? std::vector<double>() : solution.read(Field::Distance);
  std::ranges::stable_sort(starts, {}, [&](std::int32_t node) { return descent ? -outflow[node] : distances[node]; });
  std::vector<double> weights(starts.size());
  std::ranges::transform(starts, weights.begin(), [&](std::int32_t node) { return descent ? outflow[node] : 1; });

  const std::vector<Vec3> positions = solution.structure().positions();
  std::vector<Path> paths;
  for (const std::int32_t start : spreadOver(starts, weights, count)) {
    Path path{kind, {start}, {positions[start]}, 0, outflow[start] / solution.measures().current};
    for (std::size_t node = start; goesOn(node) && path.nodes.size() <= roles.size(); node = path.nodes.back()) {
      const Vec3 step{steps[4 * node + 1], steps[4 * node + 2], steps[4 * node + 3]};
      path.nodes.push_back(static_cast<std::int32_t>(steps[4 * node]));
      path.points.push_back(path.points.back() + step);
      path.length += norm(step);
    }
    if (hasRole(roles[path.nodes.back()], Role::Bottom)) paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace meander
