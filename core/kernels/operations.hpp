#pragma once

#include <vector>

#include "core/kernels/base/call.hpp"
#include "core/kernels/knudsen/walk_operations.hpp"
#include "core/model/pore_values.hpp"

/// Every operation on an object in a back end's memory. An operation is a plain struct of its parameters, with
///
///   kName    its name, under which it crosses the GPU module's C boundary
///   Result   a plain value, or a std::vector of plain values
///
/// To add one, declare it here, put it in its object's list, and give that object's engine an overload of `run`.
/// Callers then write `grid.run(op::PoreSizes{probe, samples}, stop)`, on either back end.
namespace meander::op {

// On a network.

/// `componentCount(field)` values per atom.
struct ReadNetworkField {
  static constexpr const char* kName = "read_network_field";
  using Result = std::vector<double>;
  NetworkField field;
};

struct Clusters {
  static constexpr const char* kName = "clusters";
  using Result = std::vector<ClusterInfo>;
};

struct Edges {
  static constexpr const char* kName = "edges";
  using Result = std::vector<Edge>;
};

struct JunctionCount {
  static constexpr const char* kName = "junction_count";
  using Result = std::int64_t;
};

/// For each of the Edges, 1 if it is a junction, else 0.
struct JunctionFlags {
  static constexpr const char* kName = "junction_flags";
  using Result = std::vector<std::uint8_t>;
};

using OnNetwork = OperationList<ReadNetworkField, Clusters, Edges, JunctionCount, JunctionFlags>;

// On a problem of atoms or of pores. Both need a way through.

/// Sets the solver up the first time, then takes up to `iterations` steps. After a stop, the next one begins a new
/// solve from the field that was left.
struct Advance {
  static constexpr const char* kName = "advance";
  using Result = SolverState;
  std::int32_t iterations;
};

/// For pores: the currents and fluxes, without the uniform currents and the paths.
struct Measure {
  static constexpr const char* kName = "measure";
  using Result = Measures;
};

// On a problem of atoms.

/// `current`, `uniformCurrent` and `meanGeodesic` of the Measures, for callers in C, who cannot see that struct.
struct MainMeasures {
  static constexpr const char* kName = "main_measures";
  using Result = std::array<double, 3>;
};

/// `componentCount(field)` values per atom.
struct ReadAtomField {
  static constexpr const char* kName = "read_atom_field";
  using Result = std::vector<double>;
  Field field;
};

/// From `from` to `to`, for each of the network's Edges; NaN for an edge that is cut or not connected.
struct EdgeCurrents {
  static constexpr const char* kName = "edge_currents";
  using Result = std::vector<double>;
};

/// Edges among which are the `count` that carry most current, in the order of the network's Edges. Needs a way through.
struct StrongestEdges {
  static constexpr const char* kName = "strongest_edges";
  using Result = std::vector<CarryingEdge>;
  std::int32_t count;
};

/// Needs a way through, between electrodes.
struct PathStarts {
  static constexpr const char* kName = "path_starts";
  using Result = std::vector<PathStart>;
  PathKind kind;
};

/// Path after path, for those of the starts from which one reaches the bottom. Needs what PathStarts does.
struct TracePaths {
  static constexpr const char* kName = "trace_paths";
  using Result = std::vector<PathPoint>;
  PathKind kind;
  std::span<const PathStart> starts;  ///< In the host's memory.
};

struct SumLayers {
  static constexpr const char* kName = "sum_layers";
  using Result = std::vector<LayerSums>;
  Layering layering;
};

/// For teaching: in each sweep every free atom takes its neighbours' mean. The first call sets them to 0, and the
/// residual refers to that start. Advance goes on from the field that this leaves. Needs a way through.
struct Relax {
  static constexpr const char* kName = "relax";
  using Result = SolverState;
  std::int32_t sweeps;
};

/// For teaching: per atom, its row on that coarse level of the multigrid, from level 0, or -1 if it has none there.
/// Needs a way through.
struct Aggregates {
  static constexpr const char* kName = "aggregates";
  using Result = std::vector<std::int32_t>;
  std::int32_t level;
};

/// Needs a way through.
struct JunctionDissipation {
  static constexpr const char* kName = "junction_dissipation";
  using Result = JunctionShares;
};

using OnProblem = OperationList<Advance, Measure, MainMeasures, ReadAtomField, EdgeCurrents, StrongestEdges, PathStarts,
                                TracePaths, SumLayers, Relax, Aggregates, JunctionDissipation>;

// On a pore grid. Distances are infinite where there is no solid, and NaN in an image with a skewed cell.

/// Per voxel, the distance from its centre to the solid's surface; negative inside the solid.
struct Clearances {
  static constexpr const char* kName = "clearances";
  using Result = std::vector<float>;
};

struct LargestCavityDiameter {
  static constexpr const char* kName = "largest_cavity_diameter";
  using Result = double;
};

/// 0 where nothing passes.
struct PoreLimitingDiameter {
  static constexpr const char* kName = "pore_limiting_diameter";
  using Result = double;
  Case which;
};

/// For each of `samples` voxel centres spread evenly over the cell, the diameter of the largest empty sphere that
/// contains it; 0 where the probe cannot cover it.
struct PoreSizes {
  static constexpr const char* kName = "pore_sizes";
  using Result = std::vector<float>;
  double probe;
  std::int32_t samples;
};

/// Each pair of labels that touch. Needs an image with labels.
struct Interfaces {
  static constexpr const char* kName = "interfaces";
  using Result = std::vector<Interface>;
};

/// Of the lines where three labels meet. Needs an image with labels.
struct TripleLineLength {
  static constexpr const char* kName = "triple_line_length";
  using Result = double;
};

using OnPoreGrid =
    OperationList<Clearances, LargestCavityDiameter, PoreLimitingDiameter, PoreSizes, Interfaces, TripleLineLength>;

// On a pore network.

/// Per voxel, 1 if its centre is open, else 0.
struct OpenCentres {
  static constexpr const char* kName = "open_centres";
  using Result = std::vector<std::uint8_t>;
};

/// Per voxel, the share of it that is open. Their sum is accurate; a single one only to about an eighth.
struct OpenVolumes {
  static constexpr const char* kName = "open_volumes";
  using Result = std::vector<float>;
};

using OnPoreNetwork = OperationList<OpenCentres, OpenVolumes>;

// On a problem of pores.

/// The mean shortest way from the inlet to the outlet's voxels; NaN in a periodic cell. Needs a way through.
struct MeanGeodesic {
  static constexpr const char* kName = "mean_geodesic";
  using Result = double;
};

/// Needs a way through.
struct ConnectedExtent {
  static constexpr const char* kName = "connected_extent";
  using Result = PoreExtent;
};

/// Needs a way through.
struct MeanConductivities {
  static constexpr const char* kName = "mean_conductivities";
  using Result = MeanConductivity;
};

/// A solve of its own, to the end. Needs an image between electrodes, but no way through.
struct ElectrodeTortuosity {
  static constexpr const char* kName = "electrode_tortuosity";
  using Result = ElectrodeResult;
};

/// `componentCount(field)` values per voxel of the whole grid; NaN where there is none.
struct ReadVoxelField {
  static constexpr const char* kName = "read_voxel_field";
  using Result = std::vector<float>;
  Field field;
};

using OnPoreProblem =
    OperationList<Advance, Measure, MeanGeodesic, ConnectedExtent, MeanConductivities, ElectrodeTortuosity,
                  ReadVoxelField, StartWalkers, MoveWalkers, CastRays, TraceWalkers, EndWalk>;

}  // namespace meander::op
