#pragma once

#include "core/io/trajectory.hpp"

namespace meander::io {

/// True for a PNG file, or a TIFF file of one page. Goes by content, and never throws.
bool isSliceImage(const std::string& path);

/// One frame, whose slices along z are `files` in their order. `name` is its path. Throws InputError, naming the file,
/// for a slice that cannot be read or differs in size from the first.
std::shared_ptr<Trajectory> openSliceStack(const std::string& name, const std::vector<std::string>& files,
                                           const ReadSettings& settings = {}, const Progress& progress = {});

}  // namespace meander::io
