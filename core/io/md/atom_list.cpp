#include "core/io/md/atom_list.hpp"

#include <fmt/format.h>

#include "core/io/parsing/atom_ids.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/model/elements.hpp"

namespace meander::io {
namespace {

/// Empty where no axis is periodic.
std::optional<Cell> cellOfPeriodicVectors(const Triple<Vec3>& vectors, std::span<const Vec3> positions) {
  if (vectors == Triple<Vec3>{}) return std::nullopt;
  Cell cell{.vectors = vectors, .periodic = {true, true, true}};
  for (int axis = 0; axis < 3; ++axis) {
    if (vectors[axis] != Vec3{}) continue;
    const Cell bounds = boundingCell(positions);
    cell.vectors[axis] = bounds.vectors[axis];
    cell.origin[axis] = bounds.origin[axis];
    cell.periodic[axis] = false;
  }
  return cell;
}

}  // namespace

void finishCoordinates(const Cursor& cursor, const Triple<Vec3>& vectors, Frame& frame) {
  for (std::size_t atom = 0; atom < frame.atomCount(); ++atom) {
    if (!std::isfinite(norm(frame.positions[atom])))
      throw InputError(cursor.located(0, fmt::format("the position of atom {} is not a finite number", atom + 1)));
  }
  frame.cell = cellOfPeriodicVectors(vectors, frame.positions);
  if (frame.cell && !isProper(*frame.cell)) throw InputError(cursor.located(0, "the box has no volume"));
  numberAtoms(frame);
  frame.columnNames = {"x", "y", "z"};
}

void AtomList::LabelColumn::add(std::string_view word) {
  auto known = codes.find(word);
  if (known == codes.end()) {
    known = codes.emplace(word, static_cast<std::int32_t>(labels.names.size())).first;
    labels.names.emplace_back(word);
  }
  labels.index.push_back(known->second);
}

void AtomList::add(const Atom& atom) {
  names_.add(atom.name);
  elements_.add(findElement(atom.element) ? atom.element : std::string_view());
  residues_.add(atom.residue);
  residueNumbers_.push_back(atom.residueNumber);
  masses_.push_back(atom.mass);
  charges_.push_back(atom.charge);
}

void AtomList::moveInto(const Cursor& cursor, Frame& frame) && {
  setTypes(cursor, frame, std::move(names_.labels));
  // Where one name stands for two elements, `assignElements` parts them by their masses.
  setElements(frame, elements_.labels);
  const auto addColumn = [&](Column column) {
    frame.columnNames.push_back(column.name);
    frame.extras.columns.push_back(std::move(column));
  };
  frame.columnNames.insert(frame.columnNames.begin(), "name");
  if (residues_.labels.names != std::vector<std::string>{""}) {
    addColumn({"residue", std::move(residues_.labels)});
    addColumn({"residue_number", std::move(residueNumbers_)});
  }
  addColumn({"mass", std::move(masses_)});
  addColumn({"charge", std::move(charges_)});
  keepEachBondOnce(frame.bonds);
}

}  // namespace meander::io
