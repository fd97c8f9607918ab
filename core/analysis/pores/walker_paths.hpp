#pragma once

#include <vector>

#include "core/model/vec3.hpp"

namespace meander {

/// A stretch of one walker's way, inside the cell. The walker's next stretch begins where it crosses a periodic face.
struct WalkerPath {
  int walker = 0;
  std::vector<Vec3> points;   ///< Absolute; two or more.
  std::vector<double> flown;  ///< Per point, the length of the walker's whole way up to it.
};

}  // namespace meander
