#pragma once

#include "core/io/parsing/cursor.hpp"
#include "core/model/frame.hpp"

namespace meander::io {

/// A box as LAMMPS gives it: a along x, b in the xy plane.
struct LammpsBox {
  Vec3 low{-0.5, -0.5, -0.5};
  Vec3 high{0.5, 0.5, 0.5};
  double xy = 0;
  double xz = 0;
  double yz = 0;

  /// Where `low` and `high` are the cell's own, as in a data file. Fails if they are the wrong way round.
  Cell cell(Cursor& cursor) const;
  /// Where they enclose the tilted cell, as in a dump.
  Cell enclosedCell(Cursor& cursor) const;
};

/// Fails on the cursor's latest line unless the cell has a volume. A box that is flat in z, as some 2D codes write it,
/// gets a thickness and a notice.
void setCell(Cursor& cursor, Frame& frame, Cell cell);

void noteMissingBoundaries(Frame& frame);

/// What a text or binary dump needs once its atoms are read.
void finishDumpFrame(Frame& frame);

/// Sets `units` and the length unit that follows from it.
void setUnitStyle(Frame& frame, std::string_view style);

}  // namespace meander::io
