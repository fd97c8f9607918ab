#pragma once

#include "core/model/image.hpp"
#include "core/model/notice.hpp"
#include "core/model/settings.hpp"

namespace meander {

using Crop = Triple<CropRange>;

/// By Python's rules for slices. Throws InputError for an end that is not whole, and for a box without voxels.
VoxelBox voxelBoxOf(const Triple<int>& counts, const Crop& crop);

/// The inverse. Upper ends count from the far side.
Crop cropOf(const Triple<int>& counts, const VoxelBox& box);

/// The part of `cell` between these fractions of its vectors. An axis that is cut is not periodic.
Cell partOf(Cell cell, const Vec3& low, const Vec3& high);

/// A crop of atoms. Its ranges are heights along the normals of the cell's faces, which in an upright cell are the
/// coordinates. They apply to atoms that are wrapped into the cell.
class AtomCrop {
 public:
  /// Throws InputError for a range that misses the cell.
  AtomCrop(const Cell& whole, const Crop& crop);

  const Cell& cell() const { return cell_; }
  const Cell& whole() const { return whole_; }
  /// Tells what is left of the atoms and of the periodic axes.
  Notice notice(std::size_t kept, std::size_t atoms) const;

  bool holds(const Vec3& position) const;
  /// Appends those periodic copies of an atom that lie in the box, or within `margin` of it.
  void addCopies(const Vec3& position, double margin, std::vector<Vec3>& copies) const;
  /// True if the shortest way between two atoms leads across a periodic face that the crop has cut.
  bool severs(const Vec3& first, const Vec3& second) const;

 private:
  /// Of the whole cell, wrapped where that is periodic.
  double fractionOf(const Vec3& position, int axis) const;

  Cell whole_;
  Cell cell_;
  Triple<Vec3> reciprocals_;
  Vec3 thicknesses_{};
  Vec3 low_{}, high_{};  ///< As fractions of the whole cell; infinite where nothing is cut off.
  Triple<bool> cuts_{};
};

}  // namespace meander
