#pragma once

#include "core/api/run_outputs.hpp"
#include "ui/document/open_file.hpp"

/// These write what the command line would for the same settings, in the format that the extension names. Each file
/// appears whole or not at all. They throw Error or Cancelled.
namespace meander {

void saveOutput(const Output& output, const std::string& path, const OutputOptions& options, Analyzer& analyzer,
                const Progress& progress);

/// A frame that is damaged or past a limit has no rows. Returns the reason for each.
std::vector<std::string> saveRowsOfAllFrames(const std::string& path, OpenFile& file, const Settings& settings,
                                             const Progress& progress);

/// Likewise.
std::vector<std::string> saveRunOutput(const RunOutput& output, const std::string& path, OpenFile& file,
                                       const Settings& settings, const Progress& progress);

}  // namespace meander
