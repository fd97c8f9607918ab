#pragma once

#include <memory>
#include <string>
#include <vector>

#include "app/flags/frame_range.hpp"

namespace meander::cli {

struct ImageContents {
  std::vector<Volume::Label> labels;  ///< The file's values, rising; only the lowest where `hasMoreLabels`.
  bool hasMoreLabels = false;
  double lowest = 0;
  double highest = 0;
  std::optional<double> otsuLevel;  ///< Where there are many values.
  std::optional<double> porosity;   ///< Where it is settled what conducts.
};

/// What `info` tells of a file and of one of its frames.
struct FileContents {
  std::string format;
  std::size_t frames = 0;
  /// Where the columns or the atoms have no names, it has no atoms and its column names are empty.
  std::shared_ptr<const Frame> frame;
  std::size_t atoms = 0;
  std::vector<std::size_t> typeCounts;
  std::optional<ImageContents> image;
  std::vector<Notice> notices;
};

/// With the first frame that `frames` chooses. Throws Error or Cancelled.
FileContents readContents(Trajectory& trajectory, const FrameRange& frames, const ReadSettings& read,
                          const Progress& progress);

/// One object on one line. Scripts rely on the keys.
std::string contentsAsJson(const FileContents& contents);
std::string contentsAsText(const FileContents& contents);

}  // namespace meander::cli
