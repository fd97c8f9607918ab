#pragma once

#include <map>

#include "core/io/formats/atom_styles.hpp"
#include "core/io/parsing/rows.hpp"
#include "core/model/frame.hpp"

namespace meander::io {

/// A LAMMPS data file's header and small sections, and where its large ones lie. Sections come in any order, so the
/// rows are parsed only once all of them are known.
struct DataSections {
  struct Mass {
    double value = 0;
    std::string remark;  ///< The comment behind it, where that is one word.
  };

  std::map<std::string, std::int64_t, std::less<>> counts;  ///< By header keyword, such as "atom types".
  std::map<std::string, std::string> numberOfLabel;
  std::map<std::string, Mass> masses;  ///< By type number.
  std::string styleHint;               ///< The comment behind the keyword Atoms.
  std::size_t velocityWidth = 0;       ///< Words in a row of Velocities; 0 without any.
  Rows atoms;
  Rows bonds;

  std::int64_t count(std::string_view keyword) const;
  /// The type number that a word of a row stands for, if it is one of the file's.
  std::optional<std::string> typeNumber(std::string_view word) const;
};

/// Also sets the frame's cell, units and timestep.
DataSections readDataSections(Cursor& cursor, Frame& frame);

bool looksLikeDataFile(std::string_view head);

}  // namespace meander::io
