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
/// First `inner`, then `outer`.
SymmetryOperation combined(const SymmetryOperation& outer, const SymmetryOperation& inner);
std::vector<SymmetryOperation> operationsOfHallSymbol(const std::string& symbol);

/// No cell for the placeholders that molecules get: all lengths 1, or 0.
std::optional<Cell> crystalCell(Cursor& cursor, const CellParameters& parameters);

}  // namespace meander::io
