#pragma once

#include "core/io/formats/crystal.hpp"

namespace meander::io {

/// From a number, or a short or full Hermann-Mauguin symbol; empty if it is unknown. `setting` is the code of the
/// International Tables for the origin and the axes, such as "2" or "c1", or empty. Else `cell` tells rhombohedral axes
/// and a monoclinic group's unique axis. Warns where the origin stays open.
std::vector<SymmetryOperation> operationsOfSpaceGroup(const std::string& symbol, const std::string& setting,
                                                      const CellParameters& cell, Frame& frame);

}  // namespace meander::io
