#pragma once

#include "core/io/md/tpr_fields.hpp"

namespace meander::io {

/// A system as a TPR file holds it: each type of molecule once, and blocks of its copies. Names are views of the file.
struct TprTopology {
  struct Atom {
    std::string_view name;
    std::string_view element;  ///< Empty where the force field gives no atomic number.
    std::int32_t residue = 0;  ///< Among its molecule's.
    double mass = 0;
    double charge = 0;
  };
  struct Residue {
    std::string_view name;
    std::int32_t number = 0;
  };
  struct Molecule {
    std::vector<Atom> atoms;
    std::vector<Residue> residues;
    std::vector<std::array<std::int32_t, 2>> bonds;
  };
  struct Block {
    std::int32_t molecule = 0;
    std::size_t copies = 0;
  };

  std::vector<Molecule> molecules;
  std::vector<Block> blocks;
  std::vector<std::array<std::int32_t, 2>> intermolecularBonds;
};

/// Moves past the whole topology. Throws InputError unless its blocks have `atomCount` atoms.
TprTopology readTprTopology(const TprFields& fields, std::size_t atomCount);

}  // namespace meander::io
