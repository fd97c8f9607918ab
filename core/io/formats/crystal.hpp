#pragma once

#include "core/io/parsing/cursor.hpp"
#include "core/model/frame.hpp"

namespace meander::io {

/// Acts on fractional coordinates.
struct SymmetryOperation {
  Triple<Vec3> rows;
  Vec3 shift;
};

/// From text such as "-x, y+1/2, z". Throws std::exception if it is none.
SymmetryOperation parseOperation(const std::string& triplet);
std::vector<SymmetryOperation> operationsOfHallSymbol(const std::string& symbol);
/// Empty if the symbol is unknown. `cell` tells a rhombohedral setting from a hexagonal one. Warns where the
/// symbol leaves the origin open.
std::vector<SymmetryOperation> operationsOfSpaceGroup(const std::string& symbol, const CellParameters& cell,
                                                      Frame& frame);

/// No cell for the placeholders that molecules get: all lengths 1, or 0.
std::optional<Cell> crystalCell(Cursor& cursor, const CellParameters& parameters);

}  // namespace meander::io
