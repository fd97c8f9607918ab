#pragma once

#include "core/output/atom_files.hpp"

namespace meander {

/// A whole file of one vertex per atom, in one of the two VTK formats. Columns such as flux_x_…, flux_y_… and flux_z_…
/// become one array, flux_vector_…. The cell, the timestep and the names behind label codes are field data.
void writeVtkXml(OutputFile& file, AtomFormat format, const Table& atoms, const Cell& cell, std::int64_t timestep);

}  // namespace meander
