#include "tests/unit/io/frame_rules.hpp"

#include <algorithm>
#include <cmath>

namespace meander::test {
namespace {

template <class T>
bool hasRepeats(std::vector<T> values) {
  std::sort(values.begin(), values.end());
  return std::adjacent_find(values.begin(), values.end()) != values.end();
}

std::string brokenImageRule(const Image& image) {
  if (std::min({image.counts.x, image.counts.y, image.counts.z}) < 1) return "an image has voxels";
  const auto check = [&]<class Stored>(const std::vector<Stored>& voxels) {
    if (voxels.size() != image.size()) return "an image has a value for each voxel";
    if constexpr (std::is_integral_v<Stored>) {
      if (std::ranges::max(voxels) >= image.table.size()) return "codes are in the table";
    }
    return "";
  };
  return std::visit(check, image.voxels);
}

}  // namespace

std::string brokenRule(const Frame& frame) {
  const std::size_t count = frame.atomCount();
  if (frame.ids.size() != count || frame.types.size() != count) return "ids and types are as many as the atoms";
  if (!frame.radii.empty() && frame.radii.size() != count) return "radii are as many as the atoms";
  if (frame.cell && !isProper(*frame.cell)) return "the cell is proper";
  if (hasRepeats(frame.ids)) return "ids are distinct";
  if (hasRepeats(frame.bonds)) return "each bond is there once";
  for (const Vec3& r : frame.positions) {
    if (!std::isfinite(r.x) || !std::isfinite(r.y) || !std::isfinite(r.z)) return "positions are finite";
  }
  for (const double radius : frame.radii) {
    if (!std::isfinite(radius) || radius < 0) return "radii are finite and not negative";
  }
  for (const std::size_t type : frame.types) {
    if (type >= frame.typeTable.size()) return "types are in the table";
  }
  for (const auto& [first, second] : frame.bonds) {
    if (first < 0 || first >= second || static_cast<std::size_t>(second) >= count) return "bonds join two atoms";
  }
  for (const Column& column : frame.extras.columns) {
    if (column.size() != count) return "columns are as long as the atoms are many";
    const auto* labels = std::get_if<Labels>(&column.values);
    for (std::size_t row = 0; labels != nullptr && row < count; ++row) {
      if (static_cast<std::size_t>(labels->index[row]) >= labels->names.size()) return "labels have names";
    }
  }
  if (frame.image && (!frame.cell || count > 0)) return "a volume has a cell and no atoms";
  return frame.image ? brokenImageRule(*frame.image) : "";
}

}  // namespace meander::test
