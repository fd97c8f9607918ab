#pragma once

#include <span>

#include "core/analysis/atoms/atom_solution.hpp"
#include "core/analysis/atoms/routes.hpp"
#include "core/analysis/common/pair_distribution.hpp"
#include "core/model/table.hpp"

/// Results as tables, for files, plots and table views. Call these on the pipeline's thread. Tables of one solve begin
/// with `axis` and `boundary`, so that several can be written one after another.
namespace meander {

/// A row for every atom of the frame, in the file's order: id, type, x, y, z (wrapped), element and radius where known,
/// cluster (0 if not selected) and coordination. Each solution adds role, potential, gradient, gradient_x…, flux,
/// flux_x… and distance, each with a suffix such as `_y_electrodes`.
Table atomTable(const Structure& structure, std::span<const std::shared_ptr<const AtomSolution>> solutions);

/// from, to (atom ids), shift_a, shift_b, shift_c, length, conductance, and a current per solution, with its suffix.
Table edgeTable(const Structure& structure, std::span<const std::shared_ptr<const AtomSolution>> solutions);

/// cluster, atoms, fraction, dimensionality, wraps_x, wraps_y, wraps_z.
Table clusterTable(std::span<const ClusterInfo> clusters);

/// coordination, atoms.
Table coordinationTable(const Structure& structure);

/// height, density, connected_density, potential (the mean) and current (through the plane at that height).
Table profileTable(const AtomSolution& solution);

/// rank, from, to (atom ids), x, y, z, current, share.
Table bottleneckTable(const AtomSolution& solution, std::size_t count);

/// kind, path, step, id, x, y, z, length, share: `count` paths of each kind.
Table pathTable(const AtomSolution& solution, std::size_t count);

/// r, g, neighbours.
Table pairDistributionTable(const PairDistribution& distribution);

}  // namespace meander
