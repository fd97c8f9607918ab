#pragma once

#include "core/kernels/fields.hpp"
#include "core/kernels/graph_building.hpp"
#include "core/kernels/topology.hpp"

namespace meander::kernels {

/// A network in an executor's memory: what a back end's Network holds. Results are written to host memory.
template <class Ex>
struct NetworkEngine {
  Ex ex;
  Graph<Ex> graph;
  Topology<Ex> topology;

  void build(const NetworkInput& input) {
    graph = buildGraph(ex, input);
    topology = findTopology(ex, graph);
  }

  void read(NetworkField field, double* values) {
    download(ex, networkFieldValues(ex, graph, topology.clusterOf.data(), field), values);
  }
  void readClusters(ClusterInfo* clusters) { download(ex, topology.clusters, clusters); }
  void readEdges(Edge* edges) { download(ex, listEdges(ex, graph), edges); }
};

}  // namespace meander::kernels
