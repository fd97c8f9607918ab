#pragma once

#include "core/analysis/scans/crop.hpp"
#include "core/analysis/scans/histogram.hpp"
#include "core/model/frame.hpp"

namespace meander {

/// A frame's image after the crop and the mask, and before it is segmented. Immutable.
class Scan {
 public:
  /// The frame has an image. Throws InputError for a crop or a mask that does not fit it.
  Scan(std::shared_ptr<const Frame> frame, const Settings& settings, const Progress& progress = {});

  /// True if these would give the same scan.
  bool matches(const Frame& frame, const Settings& settings) const;

  const Frame& frame() const { return *frame_; }
  const VoxelBox& box() const { return box_; }
  Region region() const { return {*frame_->image, box_, inside_}; }
  /// Of the box, in its place within the image's cell, with the given cell, spacing and periodic axes.
  const Cell& cell() const { return cell_; }
  /// Of the region.
  const Histogram& histogram() const { return histogram_; }
  /// What the crop and the mask have done.
  const std::vector<Notice>& notices() const { return notices_; }

 private:
  struct Choices {
    Crop crop;
    std::string mask;
    std::optional<CellParameters> cell;
    std::optional<Triple<bool>> periodic;
    std::optional<Vec3> spacing;

    explicit Choices(const Settings& settings);
    bool operator==(const Choices&) const = default;
  };

  void applyCrop();
  void applyMask(const Progress& progress);

  std::shared_ptr<const Frame> frame_;
  Choices choices_;
  VoxelBox box_;
  Cell cell_;
  std::vector<std::uint8_t> inside_;
  Histogram histogram_;
  std::vector<Notice> notices_;
};

}  // namespace meander
