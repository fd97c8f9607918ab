#pragma once

#include "core/kernels/pores/pore_circuit.hpp"

/// Sums over sample points, each of which belongs to one voxel of the pores. They are drawn once, and every case then
/// adds up those whose voxel it connects.
namespace meander::kernels {

struct PoreSample {
  int row;  ///< -1 for a point that counts for nothing.
  float weight;
};

/// Finds the voxel of the pores that a point on their wall faces.
struct PoreFinder {
  Lattice lattice;
  VoxelSetView set;
  const float* clearance;

  /// True only if the point's clearance is below `level`. It rises no faster than the distance from a voxel's centre,
  /// which settles most points without a search.
  MEANDER_KERNEL bool isSurelyBelow(const Vec3& point, double level) const {
    Vec3 fractions = lattice.fractions(point);
    Voxel at{};
    for (int k = 0; k < 3; ++k) {
      at[k] = static_cast<int>(std::floor(fractions[k] * set.shape.counts[k]));
      fractions[k] -= (at[k] + 0.5) / set.shape.counts[k];
    }
    const VoxelIndex voxel = set.shape.find(at);
    constexpr double kForRounding = 1.01;
    return voxel >= 0 && clearance[voxel] + kForRounding * norm(lattice.cell.toCartesian(fractions)) < level;
  }

  /// A crease holds only slivers of voxels, which a thin wall may cut off. So this climbs away from the walls, until a
  /// voxel's centre is open or it can climb no further. -1 if that voxel is no pore.
  MEANDER_KERNEL int rowFacing(const Vec3& point, float probe) const {
    const Vec3 fractions = lattice.fractions(point);
    Voxel start{};
    for (int k = 0; k < 3; ++k) start[k] = static_cast<int>(std::floor(fractions[k] * set.shape.counts[k]));
    VoxelIndex voxel = set.shape.find(start);
    for (VoxelIndex last = -1; voxel != last && clearance[voxel] < probe;) {
      last = voxel;
      const Voxel at = set.shape.voxelAt(voxel);
      for (int code = 0; code < 27; ++code) {
        const VoxelIndex other = set.shape.find(at + Voxel{code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1});
        if (other >= 0 && clearance[other] > clearance[voxel]) voxel = other;
      }
    }
    return set.contains(voxel) ? set.rowOf(voxel) : -1;
  }
};

/// Over all samples.
template <class Ex>
double meanOfConnected(Ex& ex, const Buffer<Ex, PoreSample>& samples, IsConnected isConnected) {
  const PoreSample* sample = samples.data();
  const int count = static_cast<int>(samples.size());
  const auto add = MEANDER_LAMBDA(int k, Total<double>& part) {
    if (sample[k].row >= 0 && isConnected(sample[k].row)) part.value += sample[k].weight;
  };
  return count > 0 ? ex.template reduce<Total<double>>(count, add).value / count : 0;
}

}  // namespace meander::kernels
