#pragma once

#include <cstdint>
#include <vector>

#include "core/model/vec3.hpp"

namespace meander {

/// A segmented image. A 2D one has one voxel along z.
struct Volume {
  struct Label {
    double value = 0;
    std::int64_t voxels = 0;
    bool conducts = false;

    bool operator==(const Label&) const = default;
  };

  Triple<int> counts{};
  std::vector<std::uint8_t> open;  ///< 1 or 0 per voxel; x varies fastest, then y.
  std::vector<Label> labels;       ///< The file's values, rising; only the lowest where `hasMoreLabels`.
  bool hasMoreLabels = false;
};

}  // namespace meander
