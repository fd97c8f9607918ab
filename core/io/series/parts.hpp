#pragma once

#include "core/io/input.hpp"

namespace meander::io {

/// An input for each file, but one for all the parts of a dump that LAMMPS wrote as a file per processor. One part
/// stands for the whole set, since alone it is a sample with most of its atoms missing.
std::vector<Input> joinParts(const std::vector<std::string>& files, const ReadSettings& settings,
                             const Progress& progress);

/// Each frame has the atoms of all the parts.
std::shared_ptr<Trajectory> openParts(const Input& parts, const ReadSettings& settings, const Progress& progress);

}  // namespace meander::io
