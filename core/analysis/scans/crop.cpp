#include "core/analysis/scans/crop.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/common/wording.hpp"
#include "core/kernels/base/wrapping.hpp"
#include "core/model/errors.hpp"
#include "core/model/scan_values.hpp"

namespace meander {

VoxelBox voxelBoxOf(const Triple<int>& counts, const Crop& crop) {
  VoxelBox box;
  for (int axis = 0; axis < 3; ++axis) {
    const double count = counts[axis];
    const auto place = [&](double end) {
      if (end != std::floor(end))
        throw InputError(fmt::format("a volume is cropped by whole voxels, but the crop has {}", end));
      return static_cast<int>(std::clamp(end < 0 ? end + count : end, 0.0, count));
    };
    box.low[axis] = place(crop[axis].low.value_or(0));
    box.high[axis] = place(crop[axis].high.value_or(count));
    if (box.low[axis] >= box.high[axis]) {
      throw InputError(fmt::format("the crop {} leaves none of the {} voxels along {}", cropText(crop), counts[axis],
                                   axisName(axis)));
    }
  }
  return box;
}

Crop cropOf(const Triple<int>& counts, const VoxelBox& box) {
  Crop crop{};
  for (int axis = 0; axis < 3; ++axis) {
    if (box.low[axis] > 0) crop[axis].low = box.low[axis];
    if (box.high[axis] < counts[axis]) crop[axis].high = box.high[axis] - counts[axis];
  }
  return crop;
}

Cell partOf(Cell cell, const Vec3& low, const Vec3& high) {
  for (int axis = 0; axis < 3; ++axis) {
    if (low[axis] <= 0 && high[axis] >= 1) continue;
    cell.origin += cell.vectors[axis] * low[axis];
    cell.vectors[axis] = cell.vectors[axis] * (high[axis] - low[axis]);
    cell.periodic[axis] = false;
  }
  return cell;
}

AtomCrop::AtomCrop(const Cell& whole, const Crop& crop) : whole_(whole), reciprocals_(whole.reciprocals()) {
  Vec3 from{};
  Vec3 to{};
  for (int axis = 0; axis < 3; ++axis) {
    const double bottom = dot(whole.origin, whole.normal(axis));
    const double thickness = thicknesses_[axis] = whole.thickness(axis);
    low_[axis] = (crop[axis].low.value_or(-HUGE_VAL) - bottom) / thickness;
    high_[axis] = (crop[axis].high.value_or(HUGE_VAL) - bottom) / thickness;
    from[axis] = low_[axis] > kernels::kTie ? low_[axis] : 0;
    to[axis] = high_[axis] < 1 - kernels::kTie ? high_[axis] : 1;
    if (to[axis] - from[axis] <= kernels::kTie) {
      throw InputError(fmt::format("the crop {} leaves nothing of the cell, which runs from {:.7g} to {:.7g} along {}",
                                   cropText(crop), bottom, bottom + thickness, axisName(axis)));
    }
    cuts_[axis] = from[axis] > 0 || to[axis] < 1;
    if (!whole.periodic[axis]) continue;
    low_[axis] = cuts_[axis] ? from[axis] : -HUGE_VAL;
    high_[axis] = cuts_[axis] ? to[axis] : HUGE_VAL;
  }
  cell_ = partOf(whole, from, to);
}

Notice AtomCrop::notice(std::size_t kept, std::size_t atoms) const {
  std::string opened;
  for (int axis = 0; axis < 3; ++axis) {
    if (cuts_[axis] && whole_.periodic[axis]) opened += axisName(axis);
  }
  return {kept > 0 ? Notice::Level::Info : Notice::Level::Warning, Notice::Topic::Cell,
          fmt::format("The crop keeps {} of {} atoms, in a box of {:.6g} × {:.6g} × {:.6g}{}{}.", kept, atoms,
                      cell_.thickness(0), cell_.thickness(1), cell_.thickness(2),
                      opened.empty() ? "" : " that is not periodic along ", listInWords(opened, "or"))};
}

bool AtomCrop::holds(const Vec3& position) const {
  for (int axis = 0; axis < 3; ++axis) {
    const double fraction = fractionOf(position, axis);
    if (fraction < low_[axis] || fraction >= high_[axis]) return false;
  }
  return true;
}

double AtomCrop::fractionOf(const Vec3& position, int axis) const {
  const double fraction = dot(position - whole_.origin, reciprocals_[axis]) + kernels::kTie;
  return whole_.periodic[axis] ? fraction - std::floor(fraction) : fraction;
}

void AtomCrop::addCopies(const Vec3& position, double margin, std::vector<Vec3>& copies) const {
  Vec3 first{};
  Vec3 last{};
  for (int axis = 0; axis < 3; ++axis) {
    const double fraction = dot(position - whole_.origin, reciprocals_[axis]) + kernels::kTie;
    const double low = low_[axis] - margin / thicknesses_[axis];
    const double high = high_[axis] + margin / thicknesses_[axis];
    if (cuts_[axis] && whole_.periodic[axis]) {
      // The whole numbers n with low ≤ fraction + n < high.
      first[axis] = std::ceil(low - fraction);
      last[axis] = std::ceil(high - fraction) - 1;
    } else if (fraction < low || fraction >= high) {
      return;
    }
  }
  const Shift counts = tripleCast<int>(last - first + Vec3{1, 1, 1});
  for (int z = 0; z < counts.z; ++z) {
    for (int y = 0; y < counts.y; ++y) {
      for (int x = 0; x < counts.x; ++x)
        copies.push_back(position + whole_.toCartesian(first + tripleCast<double>(Shift{x, y, z})));
    }
  }
}

bool AtomCrop::severs(const Vec3& first, const Vec3& second) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (cuts_[axis] && whole_.periodic[axis] && std::abs(fractionOf(first, axis) - fractionOf(second, axis)) > 0.5)
      return true;
  }
  return false;
}

}  // namespace meander
