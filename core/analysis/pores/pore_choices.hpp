#pragma once

#include <functional>

#include "core/analysis/common/sample.hpp"
#include "core/analysis/pores/volume_phases.hpp"
#include "core/model/catalogue/subject.hpp"
#include "core/model/grid_memory.hpp"

namespace meander {

/// Pore settings with every default filled in, for one sample.
struct PoreChoices {
  /// Where a radius comes from, in the order tried.
  enum class Source { User, File, Element, Spacing };

  struct TypeRadius {
    std::string type;  ///< Its element where known, else its name.
    Source source = Source::User;
    double radius = 0;      ///< The mean, where the file gives each atom its own.
    std::size_t index = 0;  ///< In the frame's type table.
  };

  Grid grid;               ///< For atoms without a given voxel size, a coarse one that `PoreGrids` refines.
  bool isSection = false;  ///< The atoms are discs, and every grid is one voxel thick.
  std::shared_ptr<const Volume> volume;    ///< With `grid.counts` voxels; null for atoms.
  std::span<const double> radii;           ///< Per node of the sample.
  std::shared_ptr<const void> radiiOwner;  ///< Shared by the grids of one sample.
  std::vector<TypeRadius> typeRadii;       ///< Of the types that the sample holds.
  double defaultProbe = 0;
  double meanRadius = 0;
  Vec3 emptyLayers{};           ///< Per axis, the thickest layer of the cell that holds no atom's centre, or 0.
  std::optional<double> grams;  ///< The nodes' mass, where their elements and the length unit are known.
  std::vector<Notice> notices;
  VolumePhases phases;
  double volumeBytes = 0;  ///< What a volume is expected to take on the back end.

  /// For atoms: the voxels along each cell vector, as reals since a careless size can overflow any integer.
  Vec3 countsWith(double voxel) const;
  double totalWith(double voxel) const;
  /// The voxel size that gives about that many voxels.
  double voxelFor(double total) const;
};

/// Does not look at the probe. `neighbourDistance` is called only if a type's radius is not known otherwise. Throws
/// MemoryError, naming a voxel size that would do, for a grid that does not fit in `freeBytes`.
PoreChoices choosePores(const Sample& sample, const PoreSettings& settings, std::size_t freeBytes,
                        const std::function<std::optional<double>()>& neighbourDistance);

/// About how many voxels a finer grid of that sample can have in so much memory.
std::int64_t mostVoxels(const PoreChoices& choices, std::size_t freeBytes);

}  // namespace meander
