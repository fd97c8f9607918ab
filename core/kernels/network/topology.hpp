#pragma once

#include "core/kernels/network/clusters.hpp"
#include "core/kernels/network/loops.hpp"
#include "core/kernels/network/vacuum_gap.hpp"

/// The clusters of a whole network: their sizes, their wrapping and their dimensionality.
namespace meander::kernels {

template <class Ex>
struct Topology : Clusters<Ex> {
  Buffer<Ex, int> windingMask;  ///< Per atom; empty until `findWindingLoops`, and if nothing wraps.
  NetworkSummary summary;
  int strayBelow = 0;  ///< Clusters of fewer atoms are strays.
  double shortestEdge = 0;
  double meanEdge = 0;  ///< The root of the mean square.
  Extent conductances{1, 1};
  std::array<VacuumGap, 3> gaps;

  BodyAtoms body() const { return {this->clusterOf.data(), this->clusters.data(), strayBelow}; }
};

/// One tree per cluster that wraps, over every link.
struct WholeCellRule {
  const int* clusterOf;
  const int* firstAtom;
  const ClusterInfo* clusters;

  MEANDER_KERNEL int windsAlong(int atom) const { return clusters[clusterOf[atom]].wrapMask; }
  MEANDER_KERNEL bool isRoot(int atom) const { return firstAtom[clusterOf[atom]] == atom && windsAlong(atom) != 0; }
  MEANDER_KERNEL Shift rootImage(int) const { return {}; }
  MEANDER_KERNEL bool keeps(int, const Link&) const { return true; }
  MEANDER_KERNEL Shift step(const Link& link) const { return link.shift; }
};

/// Only a periodic problem needs these, and they cost more than the rest of the topology.
template <class Ex>
void findWindingLoops(Ex& ex, const GraphView& graph, Topology<Ex>& topology) {
  if (topology.windingMask.size() > 0 || topology.summary.wrapMask == 0) return;
  const WholeCellRule rule{topology.clusterOf.data(), topology.firstAtom.data(), topology.clusters.data()};
  const Forest<Ex> forest = growForest(ex, graph, rule);
  topology.windingMask = findWindingAtoms(ex, graph, forest.view(), rule);
}

struct EdgeStatistics {
  Extent squaredLengths;
  double sumOfSquares = 0;
  Extent conductances;
  std::int64_t coincident = 0;

  MEANDER_HD void merge(const EdgeStatistics& other) {
    squaredLengths.merge(other.squaredLengths);
    sumOfSquares += other.sumOfSquares;
    conductances.merge(other.conductances);
    coincident += other.coincident;
  }
};

struct ClusterStatistics {
  std::int64_t smallClusterAtoms = 0;
  int dimensionality = 0;
  int wrapMask = 0;
  int largest = 0;

  MEANDER_HD void merge(const ClusterStatistics& other) {
    largest = std::max(largest, other.largest);
    smallClusterAtoms += other.smallClusterAtoms;
    dimensionality = std::max(dimensionality, other.dimensionality);
    wrapMask |= other.wrapMask;
  }
};

template <class Ex>
void summarise(Ex& ex, const Graph<Ex>& source, Topology<Ex>& topology) {
  const GraphView graph = source.view();
  const auto edges = ex.template reduce<EdgeStatistics>(
      graph.atoms, MEANDER_LAMBDA(int atom, EdgeStatistics& part) {
        for (const Link link : graph.links(atom)) {
          if (!GraphView::isForward(atom, link)) continue;
          const Vec3 d = graph.vector(atom, link);
          const double squared = dot(d, d);
          const double conductance = graph.conductance(link);
          part.merge({{squared, squared}, squared, {conductance, conductance}, squared == 0 ? 1 : 0});
        }
      });
  // Strays: clusters of under 1% each, if together they hold at most 5%.
  const int smallBelow = (graph.atoms + 99) / 100;
  const ClusterInfo* info = topology.clusters.data();
  const int count = static_cast<int>(topology.clusters.size());
  const auto clusters = ex.template reduce<ClusterStatistics>(
      count, MEANDER_LAMBDA(int k, ClusterStatistics& part) {
        part.merge(
            {info[k].atoms < smallBelow ? info[k].atoms : 0, info[k].dimensionality, info[k].wrapMask, info[k].atoms});
      });
  const bool hasStrays = 20 * clusters.smallClusterAtoms <= graph.atoms;
  const auto edgeCount = static_cast<std::int64_t>(source.targets.size() / 2);
  topology.strayBelow = hasStrays ? smallBelow : 0;
  NetworkSummary& summary = topology.summary;
  if (edgeCount > 0) {
    topology.shortestEdge = std::sqrt(edges.squaredLengths.low);
    topology.meanEdge = std::sqrt(edges.sumOfSquares / static_cast<double>(edgeCount));
    topology.conductances = edges.conductances;
    summary.longestEdge = std::sqrt(edges.squaredLengths.high);
  }
  summary.atoms = graph.atoms;
  summary.edges = edgeCount;
  summary.clusters = count;
  summary.coincidentEdges = edges.coincident;
  summary.strayAtoms = hasStrays ? clusters.smallClusterAtoms : 0;
  summary.largestCluster = clusters.largest;
  summary.nearMisses = source.nearCutoff.nearMisses;
  summary.cutoffSensitivity = source.nearCutoff.sensitivity;
  summary.densityBesideCutoff = source.nearCutoff.densityBeside;
  summary.dimensionality = clusters.dimensionality;
  summary.wrapMask = clusters.wrapMask;
}

template <class Ex>
Topology<Ex> findTopology(Ex& ex, const Graph<Ex>& graph) {
  Topology<Ex> topology{findClusters(ex, graph)};
  summarise(ex, graph, topology);
  for (int axis = 0; axis < 3; ++axis) {
    if (graph.cell.periodic[axis]) {
      topology.gaps[axis] = findVacuumGap(ex, graph.view(), topology.body(), axis, topology.summary.longestEdge);
      topology.summary.vacuum[axis] = topology.gaps[axis].width;
    } else {
      topology.summary.vacuum[axis] = findEmptyThickness(ex, graph.view(), topology.body(), axis);
    }
  }
  return topology;
}

}  // namespace meander::kernels
