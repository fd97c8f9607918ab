#pragma once

#include "core/io/formats/crystal.hpp"

namespace meander::io {

/// The sites that a crystal file lists.
struct Sites {
  std::vector<Vec3> positions;       ///< Cartesian.
  std::vector<std::string> symbols;  ///< What the field for the element holds, if anything.
  std::vector<std::string> names;
  std::vector<std::string> residues;  ///< Empty strings where the file has none.
  std::vector<double> occupancies;
  std::vector<std::array<std::int32_t, 2>> bonds;
  bool areDistinct = false;  ///< Each is an atom of its own, wherever it stands.
};

/// Fills a frame that has its cell with the sites and their images. Atoms on one site become one atom.
void expandSites(const Cursor& cursor, const Sites& sites, const std::vector<SymmetryOperation>& operations,
                 Frame& frame);

}  // namespace meander::io
