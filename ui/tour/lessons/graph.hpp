#pragma once

#include "ui/tour/pictures.hpp"

/// Walks over the bonds of a study's network.
namespace meander::tour {

struct Bond {
  std::int32_t node;  ///< The far end.
  Vec3 vector;
  double conductance;
};

Vec3 vectorOf(const Study& study, const Edge& edge);
std::vector<Bond> bondsOf(Study& study, std::int32_t atom);

/// Per edge, whether it crosses the plane where the cell is opened for the electrodes.
Mask cutEdges(Study& study, const std::vector<Edge>& edges);

Mask largestCluster(const Study& study);
/// Of all the atoms.
double shareInLargestCluster(const Study& study);

/// A breadth-first search that can be started again from atoms that it has not reached.
class Flood {
 public:
  Flood(std::size_t atoms, const std::vector<Edge>& edges);

  void spreadFrom(const std::vector<std::int32_t>& starts);
  /// The atoms reached so far, in order.
  const std::vector<std::int32_t>& order() const { return order_; }
  /// Per atom, the bonds from its start, or -1.
  const std::vector<int>& hops() const { return hops_; }

 private:
  std::vector<std::vector<std::int32_t>> neighbours_;
  std::vector<std::int32_t> order_;
  std::vector<int> hops_;
};

}  // namespace meander::tour
