#pragma once

#include <optional>

#include "core/kernels/pores/image_clearance.hpp"
#include "core/kernels/pores/sphere_clearance.hpp"
#include "core/model/errors.hpp"

namespace meander::kernels {

/// Spheres or an image on a grid, and the distances to them. Each is computed when first asked for.
template <class Ex>
class Solid {
 public:
  Solid(Ex& ex, const SolidInput& input)
      : ex_(ex),
        grid_(input.grid),
        image_(upload(ex, input.open)),
        labelOf_(upload(ex, input.labelOf)),
        conductivity_(input.conductivity),
        conductivities_(input.conductivities.begin(), input.conductivities.end()) {
    if (input.open.empty()) tree_.emplace(buildSphereTree(ex, grid_.cell, input.positions, input.radii));
    if (!conductivities_.empty() && !hasClosed(Mask{})) image_ = {};
  }

  const Grid& grid() const { return grid_; }
  /// Null for an image.
  const SphereTree<Ex>* spheres() const { return tree_ ? &*tree_ : nullptr; }
  /// Per voxel; null unless the input had them.
  const std::uint8_t* labelOf() const { return labelOf_.data(); }
  Mask mask() const { return {labelOf()}; }
  /// See SolidInput.
  double conductivity() const { return conductivity_; }
  const std::vector<double>& conductivities() const { return conductivities_; }

  /// An image's distances are computed axis by axis, which needs right angles.
  bool hasClearances() const {
    const auto upright = [&](int k) {
      const Vec3 a = grid_.cell.vectors[k];
      const Vec3 b = grid_.cell.vectors[(k + 1) % 3];
      return std::abs(dot(a, b)) <= 1e-9 * norm(a) * norm(b);
    };
    return tree_ || (upright(0) && upright(1) && upright(2));
  }

  /// Per voxel; NaN unless `hasClearances`.
  const Buffer<Ex, float>& clearances() {
    if (clearances_.size() > 0) return clearances_;
    const int voxels = shapeOf(grid_).size();
    if (!hasClearances()) {
      clearances_ = filled(ex_, voxels, static_cast<float>(kNoValue));
    } else if (tree_) {
      clearances_ = sphereClearances(ex_, tree_->view, grid_);
    } else {
      clearances_ = imageClearances(ex_, grid_, image_.data(), mask(), hasClosed(mask()));
    }
    return clearances_;
  }

  /// Of the voxels' centres.
  double greatestClearance() {
    if (!hasClearances()) return kNoValue;
    if (!greatest_) greatest_ = greatestOf(clearances().data());
    return *greatest_;
  }

  /// Of an image: per voxel, the greatest clearance anywhere in it.
  const float* peaks() {
    if (peaks_.size() == 0) peaks_ = imagePeaks(ex_, grid_, image_.data(), mask(), clearances().data());
    return peaks_.data();
  }

  /// Of an image.
  VoxelSet<Ex> openTo(double probe) {
    const GridShape shape = shapeOf(grid_);
    if (probe > 0) {
      if (!hasClearances()) throw InputError("a volume in a skewed cell takes no probe");
      return selectVoxels(ex_, shape, AtLeast{clearances().data(), static_cast<float>(probe * (1 - 1e-6))});
    }
    const std::uint8_t* open = image_.data();
    return selectVoxels(ex_, shape, MEANDER_LAMBDA(int voxel)->bool { return open == nullptr || open[voxel] != 0; });
  }

  double greatestOf(const float* values) {
    return ex_
        .template reduce<Extent>(
            shapeOf(grid_).size(), MEANDER_LAMBDA(int voxel, Extent& part) { part.include(values[voxel]); })
        .high;
  }

  /// Of an image.
  bool hasClosed(const Mask& ignored) {
    const std::uint8_t* open = image_.data();
    if (open == nullptr) return false;
    const auto addClosed = MEANDER_LAMBDA(int voxel, Count& part) {
      part.value += open[voxel] == 0 && !ignored.excludes(voxel) ? 1 : 0;
    };
    return ex_.template reduce<Count>(shapeOf(grid_).size(), addClosed).value > 0;
  }

 private:
  Ex& ex_;
  Grid grid_;
  Buffer<Ex, std::uint8_t> image_;  ///< Dropped where several labels conduct and no voxel is closed.
  Buffer<Ex, std::uint8_t> labelOf_;
  double conductivity_;
  std::vector<double> conductivities_;
  std::optional<SphereTree<Ex>> tree_;
  Buffer<Ex, float> clearances_;
  Buffer<Ex, float> peaks_;
  std::optional<double> greatest_;
};

}  // namespace meander::kernels
