#pragma once

#include <string>

#include "core/io/bytes/byte_source.hpp"

namespace meander::io {

/// What follows a PDB file's last atom, and may serve all its models.
struct PdbEnding {
  std::uint64_t offset = 0;  ///< Of the line after the last atom.
  std::string bonds;         ///< The CONECT records behind the last ENDMDL.
  std::string cell;          ///< A CRYST1 record, or empty.
  bool isClosed = false;     ///< It stops at END, and opens no further model.
};

/// Touches only the end of a plain file, but unpacks a compressed one. Empty if that is damaged.
PdbEnding readPdbEnding(ByteSource& source, const Progress& progress);

inline bool isPdbAtom(std::string_view line) { return line.starts_with("ATOM ") || line.starts_with("HETATM"); }

}  // namespace meander::io
