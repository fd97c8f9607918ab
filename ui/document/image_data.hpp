#pragma once

#include <memory>

#include "core/model/cell.hpp"
#include "core/model/image.hpp"
#include "core/model/progress.hpp"
#include "ui/document/statistics.hpp"

namespace meander {

class Scan;

inline bool contains(const VoxelBox& box, const Triple<int>& voxel) {
  for (int k = 0; k < 3; ++k) {
    if (voxel[k] < box.low[k] || voxel[k] >= box.high[k]) return false;
  }
  return true;
}

/// What the window shows of a volume's own values. Immutable, so safe on any thread.
struct ImageData {
  std::shared_ptr<const Image> image;
  /// These two are of the whole image, so that its colours stay as they are under a crop.
  Statistics statistics;
  std::vector<double> wholeValues;  ///< Rising; empty where there are many.

  /// The rest is of what the crop and the mask keep.
  std::shared_ptr<const Scan> scan;
  VoxelBox box;
  bool isGreyscale = false;    ///< It has too many values to be labels.
  std::vector<double> values;  ///< `wholeValues`, or else these, where they are few.
  Table histogram;             ///< `value` and `voxels`.
  double otsuLevel = 0;

  bool isMasked() const;
  /// Of a voxel of the image. False beyond the box.
  bool isMaskedOut(const Triple<int>& voxel) const;
  /// That of the whole image.
  Cell wholeCell() const;
};

/// Reuses what it can of `previous`, which may be null. Throws Cancelled.
std::shared_ptr<const ImageData> describeImage(const std::shared_ptr<const Scan>& scan,
                                               const std::shared_ptr<const ImageData>& previous,
                                               const Progress& progress);

}  // namespace meander
