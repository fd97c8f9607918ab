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

std::string brokenVolumeRule(const Volume& volume) {
  const auto [x, y, z] = tripleCast<std::int64_t>(volume.counts);
  if (std::min({x, y, z}) < 1 || std::ssize(volume.open) != x * y * z) return "a volume has a byte for each voxel";
  const std::int64_t open = std::ranges::count(volume.open, 1);
  if (open + std::ranges::count(volume.open, 0) != x * y * z) return "a voxel is 0 or 1";
  if (!std::ranges::is_sorted(volume.labels, {}, &Volume::Label::value)) return "labels rise";
  std::int64_t conducting = 0;
  for (const Volume::Label& label : volume.labels) conducting += label.conducts ? label.voxels : 0;
  return volume.hasMoreLabels || conducting == open ? "" : "the labels count the open voxels";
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
  if (frame.volume && (!frame.cell || count > 0)) return "a volume has a cell and no atoms";
  return frame.volume ? brokenVolumeRule(*frame.volume) : "";
}

}  // namespace meander::test
