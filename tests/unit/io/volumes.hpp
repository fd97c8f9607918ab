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

/// True if the frame is that volume, and the voxels from `lowestOpen` up conduct.
inline bool isScan(const Frame& frame, int lowestOpen = 1) {
  const auto isOpen = [&](char label) { return label >= lowestOpen; };
  return frame.volume->counts == kScanCounts && std::ranges::equal(frame.volume->open, scanLabels(), {}, {}, isOpen);
}

inline FramePointer readVolume(const std::string& path, const ReadSettings& settings = {}) {
  return readFrames(*openTrajectory(path, settings)).at(0);
}

}  // namespace meander::test
