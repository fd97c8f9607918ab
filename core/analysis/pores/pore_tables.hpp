#pragma once

#include "core/analysis/pores/pore_grids.hpp"
#include "core/model/table.hpp"
#include "core/model/voxel_fields.hpp"

/// Pore results as tables. Call these on the pipeline's thread. Tables of one solve begin with `axis` and `boundary`.
namespace meander {

/// height, porosity, connected_porosity, potential (the mean), current and tau_local, for each layer of voxels. A
/// run's density takes the porosities' place.
Table profileTable(const PoreSolution& solution);

/// diameter (a bin's centre), fraction (of the volume that the probe can cover), density and cumulative.
Table poreSizeTable(PoreGrids& grids, const Progress& progress = {});

/// label_a, label_b, area and area_per_volume, for each pair of a volume's labels that touch. Throws UsageError for
/// atoms.
Table interfaceTable(PoreGrids& grids, const Progress& progress = {});

/// kind, path, step, x, y, z, length, potential: the points of `count` streamlines.
Table pathTable(const PoreSolution& solution, std::size_t count);

/// The field that needs no solve: `clearance` or, of a run's density, `density`.
VoxelArray ownField(const PoreGeometry& geometry, const Progress& progress = {});

/// On one grid: the open voxels and that field. Each case with a path adds `potential`, `flux_vector` and, between
/// electrodes, `distance`, with a suffix such as `_y_electrodes`.
VoxelFields voxelFields(PoreGrids& grids, std::span<const Case> cases, const Progress& progress = {});

}  // namespace meander
