#pragma once

#include "core/analysis/common/sample.hpp"
#include "core/model/pore_values.hpp"

namespace meander {

/// How often atoms were seen in each voxel of a fine grid, in each half of a run. Along periodic axes the grid breathes
/// with the cell; along the others it stays where the first frame has it.
class Visits {
 public:
  /// `spacing` is the mean distance between atoms, which the grid resolves as finely as its size allows.
  Visits(const Sample& first, double spacing);

  /// `drift` is taken off the positions.
  void add(const Sample& sample, const Vec3& drift, int half);

  /// In the mean cell. A flat sample has one voxel along z.
  Grid grid() const;
  bool isAsFineAsWanted() const { return isAsFineAsWanted_; }
  const std::vector<float>& counts(int half) const { return counts_[half]; }
  double frames(int half) const { return frames_[half]; }

 private:
  Grid first_;
  bool isAsFineAsWanted_ = true;
  Triple<Vec3> vectorSums_{};
  std::array<std::vector<float>, 2> counts_;
  std::array<double, 2> frames_{};
};

/// The cell's volume, or its area if the grid is one voxel thick, as the edge of a cube or square.
double meanEdge(const Grid& grid);

/// The same cell with voxels of about that edge, and no finer than they are.
Grid coarsened(const Grid& grid, double voxel);

}  // namespace meander
