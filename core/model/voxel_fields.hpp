#pragma once

#include <string>
#include <vector>

#include "core/model/pore_values.hpp"

namespace meander {

struct VoxelArray {
  std::string name;
  std::vector<float> values;  ///< One or three per voxel; NaN where there is none.
};

/// What a pore space and its solves hold for each voxel.
struct VoxelFields {
  Grid grid;
  std::vector<std::uint8_t> open;
  std::vector<VoxelArray> arrays;
};

}  // namespace meander
