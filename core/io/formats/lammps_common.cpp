#include "core/io/formats/lammps_common.hpp"

#include <fmt/format.h>

#include "core/io/parsing/atom_types.hpp"
#include "core/io/parsing/element_evidence.hpp"
#include "core/model/units.hpp"

namespace meander::io {
namespace {

/// LAMMPS writes the element C for every type unless it is told otherwise. So C is believed only of a single type
/// whose atoms lie as far apart as carbon's do. Masses tell more than either.
bool hasPlaceholderElements(const Frame& frame) {
  if (frame.typeTable.empty() || std::ranges::any_of(frame.typeTable, [](auto& type) { return type.element != "C"; }))
    return false;
  if (frame.typeTable.size() > 1 || frame.extras.find("mass") != nullptr) return true;
  constexpr std::size_t kProbes = 3;
  const AtomPlaces places{frame.positions, frame.cell, angstromIn(frame)};
  std::size_t bonded = 0;
  for (std::size_t probe = 0; probe < kProbes; ++probe) {
    const double distance = places.nearestDistance(probe * frame.atomCount() / kProbes);
    if (distance > 1.18 && distance < 1.75) ++bonded;
  }
  return 2 * bonded < kProbes;
}

}  // namespace

Cell LammpsBox::cell(Cursor& cursor) const {
  const Vec3 size = high - low;
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] < 0) {
      cursor.fail(fmt::format("the box's upper {} bound, {}, is below its lower one, {}", axisName(axis), high[axis],
                              low[axis]));
    }
  }
  return {.origin = low, .vectors = {{size.x, 0, 0}, {xy, size.y, 0}, {xz, yz, size.z}}};
}

Cell LammpsBox::enclosedCell(Cursor& cursor) const {
  LammpsBox inner = *this;
  inner.low.x -= std::min({0.0, xy, xz, xy + xz});
  inner.high.x -= std::max({0.0, xy, xz, xy + xz});
  inner.low.y -= std::min(0.0, yz);
  inner.high.y -= std::max(0.0, yz);
  return inner.cell(cursor);
}

void setCell(Cursor& cursor, Frame& frame, Cell cell) {
  if (cell.vectors.z == Vec3{} && cell.vectors.x.z == 0 && cell.vectors.y.z == 0) {
    cell.vectors.z.z = 1;
    cell.origin.z -= 0.5;
    cell.periodic.z = false;
    frame.notices.push_back(
        Notice::info(Notice::Topic::Cell, "The box is flat in z, so it is taken as 1 thick and not periodic there."));
  }
  if (!isProper(cell)) {
    const auto& [a, b, c] = cell.vectors;
    cursor.fail(fmt::format("the box has no volume: its edges are ({}, {}, {}), ({}, {}, {}) and ({}, {}, {})", a.x,
                            a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z));
  }
  frame.cell = cell;
}

void noteMissingBoundaries(Frame& frame) {
  frame.notices.push_back(
      Notice::info(Notice::Topic::Cell, "The file has no boundary flags, so the cell is taken as periodic."));
}

void finishDumpFrame(Frame& frame) {
  if (hasPlaceholderElements(frame)) {
    for (AtomType& type : frame.typeTable) type.element.clear();
    frame.notices.push_back(
        Notice::info(Notice::Topic::File,
                     "The element column is not used: it holds only C, which LAMMPS writes where none was set."));
  }
  assignElements(frame);
  // Only a simulation writes a dump this large, and it writes each atom once. The search would slow it down.
  constexpr std::size_t kMostAtomsSearched = 100'000;
  frame.mayRepeatAtoms = frame.atomCount() <= kMostAtomsSearched;
}

void setUnitStyle(Frame& frame, std::string_view style) {
  frame.units = style;
  if (const std::string unit = lengthUnitOfStyle(style); !unit.empty()) frame.lengthUnit = unit;
}

}  // namespace meander::io
