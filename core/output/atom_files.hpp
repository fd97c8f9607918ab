#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "core/model/frame.hpp"
#include "core/model/table.hpp"
#include "core/output/output_file.hpp"

/// Files of the per-atom table, which must have the columns id, type, x, y and z. Where a format has no place for text,
/// a column such as `role` holds the index of its label.
namespace meander {

enum class AtomFormat { Csv, LammpsDump, ExtendedXyz, VtkPolyData, VtkUnstructuredGrid };

/// What a file says of a frame besides its cell and atoms.
struct FrameHeader {
  std::int64_t timestep = 0;  ///< The frame's index where its file gives none.
  std::optional<double> time;
  std::string units;  ///< A LAMMPS unit style that has the frame's length unit, or empty.
};

FrameHeader frameHeaderOf(const Frame& frame);

/// By extension: .dump or .lammpstrj; .xyz or .extxyz; .vtp; .vtu; anything else is CSV.
AtomFormat atomFormatOf(const std::filesystem::path& path);

/// One frame. In a dump or an XYZ file, several may follow one another.
void writeAtoms(OutputFile& file, AtomFormat format, const Table& atoms, const Cell& cell, const FrameHeader& header);

/// Writes one frame atomically, in the format that the extension names. Throws WriteError.
void saveAtoms(const std::filesystem::path& path, const Table& atoms, const Cell& cell, const FrameHeader& header);

}  // namespace meander
