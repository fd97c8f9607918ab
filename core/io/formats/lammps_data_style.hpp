#pragma once

#include "core/io/formats/lammps_data_sections.hpp"

namespace meander::io {

/// The names of the Atoms section's columns under the style `given`, else the file's own, else one that is guessed with
/// a notice. Fails on the cursor's latest line if the rows do not suit it.
std::vector<std::string> atomStyleColumns(Cursor& cursor, const DataSections& sections, std::string_view given,
                                          Frame& frame);

/// Could LAMMPS have read `word` in that column?
bool fitsColumn(std::string_view column, std::string_view word, const DataSections& sections);

/// For a hybrid style whose sub-styles are not named: names the diameter and the density among `columns`, where the
/// file settles their places, and warns where it leaves them open.
void findHybridSpheres(const DataSections& sections, const std::vector<Words>& rows, std::vector<std::string>& columns,
                       Frame& frame);

}  // namespace meander::io
