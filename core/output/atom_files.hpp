#pragma once

#include <cstdint>
#include <filesystem>

#include "core/model/cell.hpp"
#include "core/model/table.hpp"
#include "core/output/output_file.hpp"

/// Files of the per-atom table, which must have the columns id, type, x, y and z. Where a format has no place for text,
/// a column such as `role` holds the index of its label.
namespace meander {

enum class AtomFormat { Csv, LammpsDump, ExtendedXyz, VtkPolyData, VtkUnstructuredGrid };

/// By extension: .dump or .lammpstrj; .xyz or .extxyz; .vtp; .vtu; anything else is CSV.
AtomFormat atomFormatOf(const std::filesystem::path& path);

/// One frame. In a dump or an XYZ file, several may follow one another.
void writeAtoms(OutputFile& file, AtomFormat format, const Table& atoms, const Cell& cell, std::int64_t timestep);

/// Writes one frame atomically, in the format that the extension names. Throws WriteError.
void saveAtoms(const std::filesystem::path& path, const Table& atoms, const Cell& cell, std::int64_t timestep);

}  // namespace meander
