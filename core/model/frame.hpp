#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/cell.hpp"
#include "core/model/image.hpp"
#include "core/model/notice.hpp"
#include "core/model/table.hpp"
#include "core/model/volume.hpp"

namespace meander {

struct AtomType {
  /// As the file writes the type: a number, a type label or a species. "1" where the file has no types.
  std::string name;
  /// The chemical symbol, or empty if unknown. Never inferred from a type number.
  std::string element;
  /// A second name that the file gives the type (a LAMMPS type label beside its number), or empty.
  std::string label;

  bool operator==(const AtomType&) const = default;
  bool isCalled(std::string_view word) const {
    return !word.empty() && (word == name || word == element || word == label);
  }
};

/// One structure as its file gives it. Per-atom arrays are in the file's order and of equal length.
struct Frame {
  std::string file;  ///< The path as the user gave it.
  std::size_t index = 0;
  std::optional<std::int64_t> timestep;
  std::optional<double> time;
  std::string units;          ///< The LAMMPS unit style, or empty.
  std::string lengthUnit;     ///< "Å", "nm", "m" and so on, or empty if the file does not tell.
  std::optional<Cell> cell;   ///< Proper where present.
  FaceFlags shrinkWrapped{};  ///< The cell's faces that were placed by the outermost atoms.

  std::vector<Vec3> positions;      ///< Cartesian, absolute and finite; not yet wrapped.
  std::vector<std::int64_t> ids;    ///< Distinct; 1, 2, … where the file has none.
  std::vector<std::int32_t> types;  ///< Into `typeTable`.
  std::vector<AtomType> typeTable;  ///< In natural order of name. A name stands once for each element that it has.
  std::vector<double> radii;        ///< Finite and not negative; empty where the file has none.
  /// Pairs of atom indices, each bond once.
  std::vector<std::array<std::int32_t, 2>> bonds;
  std::vector<double> bondConductances;  ///< Empty, or 0 or more for each bond. They replace the weight.
  bool bondsArePartial = false;          ///< The format lets a file list only some of an atom's bonds, as PDB does.
  bool mayRepeatAtoms = false;           ///< An atom may stand twice on its site, and must then be counted once.

  std::vector<std::string> columnNames;  ///< Every per-atom column, as the file lists them.
  Table extras;                          ///< The columns that the members above do not hold.
  std::vector<Notice> notices;           ///< What the reader guessed or doubts.

  /// Set for a voxel image, which has a cell (one voxel is 1 wide unless the file says more) and no atoms.
  std::shared_ptr<const Image> image;
  /// Set once the image is prepared, as in the frame of a `Sample`; the cell is then that of the crop. A frame with a
  /// volume and no image is solved as it is.
  std::shared_ptr<const Volume> volume;

  bool isVolume() const { return image || volume; }
  std::size_t atomCount() const { return positions.size(); }
};

/// One Å in the frame's unit, which is taken to be Å unless the file says otherwise. Empty in reduced units.
std::optional<double> angstromIn(const Frame& frame);

/// The names that `atomColumn` knows for this frame.
std::vector<std::string> atomColumnNames(const Frame& frame);

/// A copy of one of `extras`, or of `id`, `type`, `element`, `x`, `y`, `z`, `radius` or `diameter`.
std::optional<Column> atomColumn(const Frame& frame, std::string_view name);

}  // namespace meander
