#pragma once

#include "core/model/progress.hpp"
#include "core/output/project.hpp"

/// From what the user has dropped or typed to samples. These read the files, so they belong on a worker thread, and
/// throw Error or Cancelled.
namespace meander {

/// So many numbered files may well be samples that were counted, and fit in one table.
inline constexpr std::size_t kFewFiles = 24;

/// Files are joined as on the command line, except that a few numbered ones stay apart unless they look like the steps
/// of one run. Each sample has those settings.
std::vector<Project> gatherSamples(const std::vector<std::string>& words, const Settings& settings,
                                   const Progress& progress);

/// A sample for each file of a series, with its settings and look; else the sample itself.
std::vector<Project> membersOf(const Project& sample, const Progress& progress);

/// Every file that is read for it, or named by its settings. It throws nothing.
std::vector<std::string> filesOf(const Project& sample);

/// The files that are named like `file` but for their last number.
struct NumberedFiles {
  std::string pattern;
  std::vector<std::string> files;  ///< With `file` itself; none if its name has no number.
};

/// It reads only the folder, and throws nothing.
NumberedFiles numberedLike(const std::string& file);

}  // namespace meander
