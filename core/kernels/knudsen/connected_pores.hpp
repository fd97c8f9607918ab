#pragma once

#include "core/kernels/pores/pore_circuit.hpp"

namespace meander::kernels::knudsen {

/// What walkers need of a solved case.
struct ConnectedPores {
  VoxelSetView set;
  IsConnected isConnected;
  const double* potential;  ///< Per row.
  int axis;

  MEANDER_KERNEL bool contains(VoxelIndex voxel) const { return set.contains(voxel) && isConnected(set.rowOf(voxel)); }

  MEANDER_KERNEL Voxel voxelAt(const Vec3& fractions) const {
    Voxel at{};
    for (int k = 0; k < 3; ++k)
      at[k] = static_cast<int>(clamped(fractions[k] * set.shape.counts[k], 0, set.shape.counts[k] - 1));
    return at;
  }

  /// The voxel itself if it is connected, else the nearest of its 26 neighbours that is, else -1.
  MEANDER_KERNEL VoxelIndex nearest(const Voxel& at) const {
    if (contains(set.shape.indexOf(at))) return set.shape.indexOf(at);
    VoxelIndex found = -1;
    int least = 4;
    for (int code = 0; code < 27; ++code) {
      const Voxel offset{code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1};
      if (dot(offset, offset) >= least) continue;
      const VoxelIndex voxel = set.shape.find(at + offset);
      if (!contains(voxel)) continue;
      found = voxel;
      least = dot(offset, offset);
    }
    return found;
  }

  /// The potential less that of a uniform field. Added to a walker's coordinate it leaves the diffusivity as it is,
  /// being bounded, but it takes out the to and fro in dead ends and on detours, so that a shorter walk will do.
  MEANDER_KERNEL double shiftAt(const Vec3& fractions) const {
    const VoxelIndex voxel = nearest(voxelAt(fractions));
    if (voxel < 0) return 0;
    return potential[set.rowOf(voxel)] - (set.shape.voxelAt(voxel)[axis] + 0.5) / set.shape.counts[axis];
  }
};

}  // namespace meander::kernels::knudsen
