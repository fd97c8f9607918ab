#pragma once

#include "tests/unit/io/files.hpp"

/// The volume that tests/data/volumes holds in every format.
namespace meander::test {

inline constexpr Shift kScanCounts{7, 6, 5};

inline std::string scanPath(const std::string& name) { return (sourcePath("tests/data/volumes") / name).string(); }
inline std::string scanBytes(const std::string& name) { return fileBytes(scanPath(name)); }

/// A byte of 0, 1 or 2 for each voxel, with x fastest.
inline std::string scanLabels() {
  std::string labels;
  for (int z = 0; z < kScanCounts.z; ++z) {
    for (int y = 0; y < kScanCounts.y; ++y) {
      for (int x = 0; x < kScanCounts.x; ++x) labels += static_cast<char>((x * x + 3 * y + 5 * z + x * z) % 7 % 3);
    }
  }
  return labels;
}

inline bool isScan(const Frame& frame) {
  return frame.image->counts == kScanCounts && std::ranges::equal(valuesOf(frame), scanLabels());
}

/// True if the frame is 1 where that volume is 2, and else 0.
inline bool isScansLabelTwo(const Frame& frame) {
  const auto isTwo = [](char label) { return label == 2 ? 1 : 0; };
  return frame.image->counts == kScanCounts && std::ranges::equal(valuesOf(frame), scanLabels(), {}, {}, isTwo);
}

inline FramePointer readVolume(const std::string& path, const ReadSettings& settings = {}) {
  return readFrames(*openTrajectory(path, settings)).at(0);
}

}  // namespace meander::test
