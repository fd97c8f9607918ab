#pragma once

#include "core/analysis/scans/scan.hpp"

namespace meander {

/// Image → scan → volume: the stages before a sample. It keeps the last of each, and never reads the file again.
class Preparation {
 public:
  /// Null for a frame without an image.
  std::shared_ptr<const Scan> scan(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                   const Progress& progress = {});
  /// The frame with its volume, the volume's cell and the notices on both. One without an image is returned as it is.
  /// Throws ChoiceNeeded for an image that must be segmented first.
  std::shared_ptr<const Frame> prepared(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                        const Progress& progress = {});

 private:
  std::shared_ptr<const Scan> scan_;
  ScanSettings settings_;
  std::vector<LabelRange> labels_;
  std::shared_ptr<const Frame> prepared_;  ///< Of the three above.
};

}  // namespace meander
