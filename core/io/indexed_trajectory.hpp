#pragma once

#include "core/io/bytes/byte_source.hpp"
#include "core/io/trajectory.hpp"

namespace meander::io {

/// As `openTrajectory`, for bytes from anywhere. `path` is only a name.
std::shared_ptr<Trajectory> openSource(std::unique_ptr<ByteSource> source, const std::string& path,
                                       const ReadSettings& settings = {}, const Progress& progress = {});

/// The atoms that a structure or a topology lists, for naming those of a trajectory.
std::shared_ptr<const Frame> readAtomList(std::unique_ptr<ByteSource> source, const std::string& path,
                                          const Progress& progress);

}  // namespace meander::io
