#pragma once

#include "ui/document/open_file.hpp"

namespace meander {

enum class DataKind {
  Results,
  ResultsOfAllFrames,
  Atoms,
  Edges,
  Clusters,
  Coordination,
  Paths,
  Bottlenecks,
  Profiles,
  Check,
  PoreSizes,
  VoxelFields
};

/// Writes what the command line would for the same settings, in the format that the extension names. Atomic.
/// `checks` are those already finished for the request's frame and settings. Throws Error or Cancelled.
void writeData(DataKind kind, const std::string& path, std::size_t pathCount, std::span<const CheckReport> checks,
               OpenFile& openFile, const FrameRequest& request, const Progress& progress);

/// For the shown case.
std::string methodsOf(std::span<const CheckReport> checks, OpenFile& openFile, const FrameRequest& request,
                      const Progress& progress);

}  // namespace meander
