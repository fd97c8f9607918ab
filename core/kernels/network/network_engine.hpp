#pragma once

#include <chrono>

#include "core/kernels/base/dispatch.hpp"
#include "core/kernels/network/graph_building.hpp"
#include "core/kernels/network/junction_measures.hpp"
#include "core/kernels/network/topology.hpp"
#include "core/kernels/operations.hpp"

namespace meander::kernels {

/// A network in an executor's memory: what a back end's Network holds.
template <class Ex>
struct NetworkEngine {
  using Operations = op::OnNetwork;

  Ex ex;
  Graph<Ex> graph;
  Topology<Ex> topology;
  double graphSeconds = 0;  ///< That sorting and linking took, once the positions were in the executor's memory.

  Ex& executor() { return ex; }

  void build(const NetworkInput& input) {
    using Clock = std::chrono::steady_clock;
    WrappedAtoms<Ex> atoms = wrapAtoms(ex, input.cell, input.positions);
    const Clock::time_point start = Clock::now();
    graph = buildGraph(ex, input, std::move(atoms));
    graphSeconds = std::chrono::duration<double>(Clock::now() - start).count();
    topology = findTopology(ex, graph);
    // Beyond this, the drop across the best edges is lost in rounding. Coincident atoms are the caller's to name.
    constexpr double kMaxContrast = 1e13;
    const double contrast = topology.conductances.high / topology.conductances.low;
    if (!(contrast <= kMaxContrast) &&
        !(input.weight == Weight::InverseLength && topology.summary.coincidentEdges > 0)) {
      throw LimitError("the conductances differ by a factor of " + roughly(contrast) + ", and the limit is " +
                       roughly(kMaxContrast) + "; a pair factor of 0 removes edges instead");
    }
  }

  const Topology<Ex>& topologyFor(Boundary boundary) {
    if (boundary == Boundary::Periodic) findWindingLoops(ex, graph.view(), topology);
    return topology;
  }

  Buffer<Ex, double> run(const op::ReadNetworkField& read) {
    requireKnown(read.field);
    return networkFieldValues(ex, graph, topology.clusterOf.data(), read.field);
  }

  const Buffer<Ex, ClusterInfo>& run(const op::Clusters&) const { return topology.clusters; }
  Buffer<Ex, Edge> run(const op::Edges&) { return listEdges(ex, graph); }
  std::int64_t run(const op::JunctionCount&) { return countJunctions(ex, graph); }
  Buffer<Ex, std::uint8_t> run(const op::JunctionFlags&) { return listJunctionFlags(ex, graph); }
};

}  // namespace meander::kernels
