#pragma once

#include "core/kernels/loops.hpp"
#include "core/kernels/vacuum_gap.hpp"

/// The clusters of a whole network: their sizes, their wrapping and their dimensionality.
namespace meander::kernels {

template <class Ex>
struct Topology {
  Buffer<Ex, int> clusterOf;  ///< Numbered by their lowest atom.
  Buffer<Ex, int> firstAtom;
  Buffer<Ex, ClusterInfo> clusters;
  Buffer<Ex, int> windingMask;  ///< Per atom; empty if no edge leaves the cell.
  NetworkSummary summary;
  int strayBelow = 0;  ///< Clusters of fewer atoms are strays.
  double meanEdge = 0;
  Extent conductances{1, 1};
  std::array<VacuumGap, 3> gaps;

  BodyAtoms body() const { return {clusterOf.data(), clusters.data(), strayBelow}; }
};

/// One tree per cluster, over every link.
struct WholeCellRule {
  const int* clusterOf;
  const int* firstAtom;

  MEANDER_KERNEL bool isRoot(int atom) const { return firstAtom[clusterOf[atom]] == atom; }
  MEANDER_KERNEL Shift rootImage(int) const { return {}; }
  MEANDER_KERNEL bool keeps(int, const Link&) const { return true; }
  MEANDER_KERNEL Shift step(const Link& link) const { return link.shift; }
};

template <class Ex>
void numberClusters(Ex& ex, const GraphView& graph, Topology<Ex>& topology) {
  const int n = graph.atoms;
  topology.clusterOf = findComponents(ex, graph, AllLinks{});
  const Buffer<Ex, int> numbers(ex, n + 1);
  int* label = topology.clusterOf.data();
  int* number = numbers.data();
  ex.forEach(n, MEANDER_LAMBDA(int atom) { number[atom] = label[atom] == atom ? 1 : 0; });
  const int count = countsToOffsets(ex, numbers);

  topology.clusters = filled(ex, count, ClusterInfo{});
  topology.firstAtom = Buffer<Ex, int>(ex, count);
  ClusterInfo* clusters = topology.clusters.data();
  int* firstAtom = topology.firstAtom.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int atom) {
        if (label[atom] == atom) firstAtom[number[atom]] = atom;
        label[atom] = number[label[atom]];
      });
  // One addition per run of atoms, not per atom: most atoms are in one cluster.
  constexpr int kStretch = 64;
  ex.forEach((n + kStretch - 1) / kStretch, MEANDER_LAMBDA(int stretch) {
    const int end = std::min(n, (stretch + 1) * kStretch);
    for (int start = stretch * kStretch, atom = start; atom < end; ++atom) {
      if (atom + 1 < end && label[atom + 1] == label[atom]) continue;
      atomic::add(&clusters[label[atom]].atoms, atom + 1 - start);
      start = atom + 1;
    }
  });
}

/// 21 bits a component, and never 0.
MEANDER_KERNEL inline Word packWinding(const Shift& turns) {
  return Word(turns.x + (1 << 20)) << 42 | Word(turns.y + (1 << 20)) << 21 | Word(turns.z + (1 << 20));
}

MEANDER_KERNEL inline Triple<std::int64_t> unpackWinding(Word packed) {
  const auto part = [packed](int from) {
    return static_cast<std::int64_t>(packed >> from & ((1 << 21) - 1)) - (1 << 20);
  };
  return {part(42), part(21), part(0)};
}

/// The rank of each cluster's winding vectors: pass k looks for one that is independent of the k found before.
template <class Ex>
void rankWindings(Ex& ex, const GraphView& graph, const ForestView& tree, const WholeCellRule& rule,
                  const Buffer<Ex, ClusterInfo>& info) {
  const int count = static_cast<int>(info.size());
  const Buffer<Ex, Triple<Word>> bases = filled(ex, count, Triple<Word>{});
  const Buffer<Ex, std::uint8_t> closesLoop(ex, graph.atoms);
  Triple<Word>* basis = bases.data();
  std::uint8_t* closes = closesLoop.data();
  ClusterInfo* clusters = info.data();
  for (int pass = 0; pass < 3; ++pass) {
    ex.forEach(
        graph.atoms, MEANDER_LAMBDA(int atom) {
          if (pass > 0 && closes[atom] == 0) return;
          closes[atom] = 0;
          Triple<Word>& found = basis[rule.clusterOf[atom]];
          for (const Link link : graph.links(atom)) {
            const Shift turns = winding(tree, rule, atom, link);
            if (turns == Shift{}) continue;
            if (pass == 0) {
              atomic::setBits(&clusters[rule.clusterOf[atom]].wrapMask, axisMask(turns));
            } else {
              const auto across = cross(unpackWinding(found.x), tripleCast<std::int64_t>(turns));
              if (pass == 1 ? across == Triple<std::int64_t>{} : dot(across, unpackWinding(found.y)) == 0) continue;
            }
            closes[atom] = 1;
            atomic::raise(&found[pass], packWinding(turns));
          }
        });
  }
  ex.forEach(
      count, MEANDER_LAMBDA(int cluster) {
        const Triple<Word> found = basis[cluster];
        clusters[cluster].dimensionality = found.z != 0 ? 3 : found.y != 0 ? 2 : found.x != 0 ? 1 : 0;
      });
}

struct EdgeStatistics {
  double longest = 0;
  double lengths = 0;
  Extent conductances;
  std::int64_t coincident = 0;

  MEANDER_HD void merge(const EdgeStatistics& other) {
    longest = std::max(longest, other.longest);
    lengths += other.lengths;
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
          const double length = norm(graph.vector(atom, link));
          part.merge({length, length, {graph.conductance(link), graph.conductance(link)}, length == 0 ? 1 : 0});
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
  topology.meanEdge = edgeCount > 0 ? edges.lengths / static_cast<double>(edgeCount) : 0;
  if (edgeCount > 0) topology.conductances = edges.conductances;
  NetworkSummary& summary = topology.summary;
  summary.atoms = graph.atoms;
  summary.edges = edgeCount;
  summary.clusters = count;
  summary.coincidentEdges = edges.coincident;
  summary.strayAtoms = hasStrays ? clusters.smallClusterAtoms : 0;
  summary.largestCluster = clusters.largest;
  summary.longestEdge = edges.longest;
  summary.nearMisses = source.nearCutoff.nearMisses;
  summary.cutoffSensitivity = source.nearCutoff.sensitivity;
  summary.densityBesideCutoff = source.nearCutoff.densityBeside;
  summary.dimensionality = clusters.dimensionality;
  summary.wrapMask = clusters.wrapMask;
}

template <class Ex>
Topology<Ex> findTopology(Ex& ex, const Graph<Ex>& graph) {
  Topology<Ex> topology;
  numberClusters(ex, graph.view(), topology);
  if (graph.crossings.size() > 0) {
    const WholeCellRule rule{topology.clusterOf.data(), topology.firstAtom.data()};
    const Forest<Ex> forest = growForest(ex, graph.view(), rule);
    rankWindings(ex, graph.view(), forest.view(), rule, topology.clusters);
    topology.windingMask = findWindingAtoms(ex, graph.view(), forest.view(), rule);
  }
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
