#pragma once

#include <optional>

#include "core/kernels/base/arguments.hpp"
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
        labelOf_(upload(ex, input.labelOf)),
        conductivity_(input.conductivity),
        conductivities_(input.conductivities.begin(), input.conductivities.end()) {
    if (input.open.empty()) {
      tree_ = std::make_shared<const SphereTree<Ex>>(buildSphereTree(ex, grid_.cell, input.positions, input.radii));
    } else {
      image_ = std::make_shared<const VoxelSet<Ex>>(uploadVoxelSet(ex, shapeOf(grid_), input.open));
    }
  }

  Solid(Ex& ex, const Solid& spheres, const Triple<int>& counts)
      : ex_(ex), grid_{spheres.grid_.cell, counts}, tree_(spheres.tree_) {
    require(tree_ != nullptr, "only spheres can be put on another grid");
  }

  const Grid& grid() const { return grid_; }
  /// Null for an image.
  const SphereTree<Ex>* spheres() const { return tree_.get(); }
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

  /// Of an image: its open voxels.
  VoxelSetView image() const { return image_->view(); }

  /// At the centres: per voxel among spheres, and per row of `image()` in an image. Needs `hasClearances`.
  const Buffer<Ex, float>& clearances() {
    if (clearances_.size() == 0)
      clearances_ = tree_ ? sphereClearances(ex_, *tree_, grid_) : imageClearances(ex_, grid_, image(), mask());
    return clearances_;
  }

  /// NaN unless `hasClearances`. A closed voxel of an image gets minus half an edge, which puts the level 0 on its
  /// faces.
  Buffer<Ex, float> clearancesPerVoxel() {
    const GridShape shape = shapeOf(grid_);
    const float* known = hasClearances() ? clearances().data() : nullptr;
    if (!tree_ && hasClearances())
      return spreadOverGrid(ex_, image(), known, -static_cast<float>(grid_.voxelSize()) / 2);
    Buffer<Ex, float> copy(ex_, shape.size());
    float* all = copy.data();
    forEachVoxel(
        ex_, shape, MEANDER_LAMBDA(VoxelIndex voxel) {
          all[voxel] = known != nullptr ? known[voxel] : static_cast<float>(kNoValue);
        });
    return copy;
  }

  /// Of the voxels' centres.
  double greatestClearance() {
    if (!hasClearances()) return kNoValue;
    if (!tree_ && image_->rows == 0) return -grid_.voxelSize() / 2;
    if (!tree_ && image().isFull()) return kInfinity;
    if (!greatest_) greatest_ = greatestOf(clearances());
    return *greatest_;
  }

  /// Per row of `image()`, the greatest clearance anywhere in the voxel.
  const Buffer<Ex, float>& peaks() {
    if (peaks_.size() == 0) peaks_ = imagePeaks(ex_, grid_, image(), mask(), clearances().data());
    return peaks_;
  }

  /// Of an image. They are computed again if they are asked for.
  void dropDistances() {
    clearances_ = {};
    peaks_ = {};
  }

  /// Of an image.
  std::shared_ptr<const VoxelSet<Ex>> openTo(double probe) {
    if (probe == 0) return image_;
    if (!hasClearances()) throw InputError("a volume in a skewed cell takes no probe");
    const AtLeast holdsProbe{clearances().data(), static_cast<float>(probe * (1 - 1e-6))};
    return std::make_shared<const VoxelSet<Ex>>(selectRows(ex_, image(), holdsProbe));
  }

  double greatestOf(const Buffer<Ex, float>& buffer) {
    const float* values = buffer.data();
    const auto addValue = MEANDER_LAMBDA(int k, Extent& part) { part.include(values[k]); };
    return ex_.template reduce<Extent>(static_cast<int>(buffer.size()), addValue).high;
  }

 private:
  Ex& ex_;
  Grid grid_;
  std::shared_ptr<const VoxelSet<Ex>> image_;
  Buffer<Ex, std::uint8_t> labelOf_;
  double conductivity_ = 1;
  std::vector<double> conductivities_;
  std::shared_ptr<const SphereTree<Ex>> tree_;
  Buffer<Ex, float> clearances_;
  Buffer<Ex, float> peaks_;
  std::optional<double> greatest_;
};

}  // namespace meander::kernels
