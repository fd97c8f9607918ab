#include "ui/tour/lessons/graph.hpp"

namespace meander::tour {

Vec3 vectorOf(const Study& study, const Edge& edge) {
  return study.structure->positions[edge.to] + study.cell().offset(edge.shift) - study.structure->positions[edge.from];
}

std::vector<Bond> bondsOf(Study& study, std::int32_t atom) {
  std::vector<Bond> bonds;
  for (const Edge& edge : study.network()->edges()) {
    if (edge.from == atom) bonds.push_back({edge.to, vectorOf(study, edge), edge.conductance});
    if (edge.to == atom) bonds.push_back({edge.from, -vectorOf(study, edge), edge.conductance});
  }
  return bonds;
}

Mask cutEdges(Study& study, const std::vector<Edge>& edges) {
  const std::vector<double> heights = study.solved().read(Field::Height);
  const Vec3 normal = study.cell().normal(study.shown.axis);
  const double period = study.cell().thickness(study.shown.axis);
  return maskOf(edges.size(), [&](std::size_t index) {
    const Edge& edge = edges[index];
    return std::abs(heights[edge.to] - heights[edge.from] - dot(vectorOf(study, edge), normal)) > period / 2;
  });
}

Mask largestCluster(const Study& study) {
  return maskOf(study.atomCount(), [&](std::size_t node) { return study.structure->clusterLabels[node] == 1; });
}

double shareInLargestCluster(const Study& study) {
  return static_cast<double>(study.structure->summary.largestCluster) / static_cast<double>(study.atomCount());
}

Flood::Flood(std::size_t atoms, const std::vector<Edge>& edges) : neighbours_(atoms), hops_(atoms, -1) {
  for (const Edge& edge : edges) {
    neighbours_[edge.from].push_back(edge.to);
    neighbours_[edge.to].push_back(edge.from);
  }
}

void Flood::spreadFrom(const std::vector<std::int32_t>& starts) {
  const auto reach = [this](const std::vector<std::int32_t>& nodes, int hops) {
    for (const std::int32_t node : nodes) {
      if (hops_[node] >= 0) continue;
      hops_[node] = hops;
      order_.push_back(node);
    }
  };
  std::size_t next = order_.size();
  for (reach(starts, 0); next < order_.size(); ++next) reach(neighbours_[order_[next]], hops_[order_[next]] + 1);
}

}  // namespace meander::tour
