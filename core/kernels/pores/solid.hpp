#pragma once

#include <optional>

#include "core/kernels/pores/image_clearance.hpp"
#include "core/kernels/pores/sphere_clearance.hpp"
#include "core/model/errors.hpp"

namespace meander::kernels {

struct AtLeast {
  const float* values;
  float least;

  MEANDER_KERNEL bool operator()(int voxel) const { return values[voxel] >= least; }
};

/// Spheres or an image on a grid, and the distances to them. Each is computed when first asked for.
template <class Ex>
class Solid {
 public:
  Solid(Ex& ex, const SolidInput& input) : ex_(ex), grid_(input.grid), image_(upload(ex, input.open)) {
    if (input.open.empty()) tree_.emplace(buildSphereTree(ex, grid_.cell, input.positions, input.radii));
  }

  const Grid& grid() const { return grid_; }
  /// Null for an image.
  const SphereTreeView* spheres() const { return tree_ ? &tree_->view : nullptr; }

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
    } else if (isEmptyImage()) {
      clearances_ = filled(ex_, voxels, static_cast<float>(kInfinity));
    } else {
      clearances_ = imageClearances(ex_, grid_, image_.data());
    }
    return clearances_;
  }

  /// Of the voxels' centres.
  double greatestClearance() {
    if (!hasClearances()) return kNoValue;
    if (!greatest_) greatest_ = greatestOf(clearances().data());
    return *greatest_;
  }

  /// Per voxel, the greatest clearance anywhere in it if that lies from `low` to `high`; else a value on the same side
  /// of that range.
  const float* peaks(double low, double high) {
    const float* clearance = clearances().data();
    if (!tree_) {
      if (peaks_.size() == 0) peaks_ = imagePeaks(ex_, grid_, image_.data(), clearance);
      return peaks_.data();
    }
    const GridShape shape = shapeOf(grid_);
    const bool fresh = peaks_.size() == 0;
    Buffer<Ex, float> made(ex_, fresh ? shape.size() : 0);
    float* peak = fresh ? made.data() : peaks_.data();
    const SphereTreeView tree = tree_->view;
    const Grid grid = grid_;
    const double reach = halfDiagonal(grid_);
    const auto from = static_cast<float>(low - reach);
    const auto to = static_cast<float>(high);
    ex_.forEach(
        shape.size(), MEANDER_LAMBDA(int voxel) {
          const float own = clearance[voxel];
          if (fresh) peak[voxel] = own;
          if (own < from || own > to || peak[voxel] != own) return;
          const Voxel at = shape.voxelAt(voxel);
          // The widest ways run along creases, where two spheres are equally near; elsewhere the clearance is convex.
          bool creased = false;
          for (int axis = 0; axis < 3; ++axis) {
            const int before = shape.find(at - along(axis, 1));
            const int after = shape.find(at + along(axis, 1));
            if (shape.counts[axis] > 1)
              creased = creased || before < 0 || after < 0 || clearance[before] + clearance[after] < 2 * own;
          }
          if (creased) peak[voxel] = peakClearance(tree, grid, at, own, reach);
        });
    if (fresh) peaks_ = std::move(made);
    return peaks_.data();
  }

  VoxelSet<Ex> openTo(double probe) {
    const GridShape shape = shapeOf(grid_);
    if (tree_) {
      const double doubt = 1e-5 * (probe + tree_->greatestRadius + 4 * halfDiagonal(grid_));
      return selectVoxels(ex_, shape,
                          OpenToProbe{tree_->view, grid_, shape, clearances().data(), probe,
                                      static_cast<float>(probe + doubt), static_cast<float>(probe - doubt)});
    }
    if (probe > 0) {
      if (!hasClearances()) throw InputError("a volume in a skewed cell takes no probe");
      return selectVoxels(ex_, shape, AtLeast{clearances().data(), static_cast<float>(probe * (1 - 1e-6))});
    }
    const std::uint8_t* open = image_.data();
    return selectVoxels(ex_, shape, MEANDER_LAMBDA(int voxel)->bool { return open[voxel] != 0; });
  }

  double greatestOf(const float* values) {
    return ex_
        .template reduce<Extent>(
            shapeOf(grid_).size(), MEANDER_LAMBDA(int voxel, Extent& part) { part.include(values[voxel]); })
        .high;
  }

  bool isEmptyImage() {
    const std::uint8_t* open = image_.data();
    const auto addClosed = MEANDER_LAMBDA(int voxel, Count& part) { part.value += open[voxel] == 0 ? 1 : 0; };
    return ex_.template reduce<Count>(shapeOf(grid_).size(), addClosed).value == 0;
  }

 private:
  Ex& ex_;
  Grid grid_;
  Buffer<Ex, std::uint8_t> image_;
  std::optional<SphereTree<Ex>> tree_;
  Buffer<Ex, float> clearances_;
  Buffer<Ex, float> peaks_;
  std::optional<double> greatest_;
};

}  // namespace meander::kernels
