#pragma once

#include "core/analysis/pores/pore_solution.hpp"

namespace meander {

struct Streamline {
  std::vector<Vec3> points;  ///< Down the potential, and unbroken: it may leave the cell through a periodic face.
  std::vector<float> potentials;
  double length = 0;
};

/// Up to `count` lines from the upper face to the lower, started in proportion to the current there. Call it on the
/// pipeline's thread.
std::vector<Streamline> traceStreamlines(const PoreSolution& solution, std::size_t count,
                                         const Progress& progress = {});

}  // namespace meander
