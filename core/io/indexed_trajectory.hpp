#pragma once

#include "core/io/bytes/byte_source.hpp"
#include "core/io/trajectory.hpp"

namespace meander::io {

/// As `openTrajectory`, for bytes from anywhere. `path` is only a name.
std::shared_ptr<Trajectory> openSource(std::unique_ptr<ByteSource> source, const std::string& path,
                                       const ReadSettings& settings = {}, const Progress& progress = {});

}  // namespace meander::io
