#include "core/io/volumes/arrays.hpp"

#include <fmt/ranges.h>

#include "core/io/volumes/slabs.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kMostListedArrays = 20;

bool isVolumeArray(const ArrayEntry& array) { return array.obstacle.empty() && !volumeAxesOf(array.shape).empty(); }

/// MATLAB gives two axes even to a number or a list.
bool hasTwoLongAxes(const ArrayEntry& array) {
  return std::ranges::count_if(array.shape, [](std::int64_t length) { return length > 1; }) >= 2;
}

std::string arrayList(std::span<const ArrayEntry> arrays) {
  if (arrays.empty()) return "no arrays";
  std::vector<std::string> entries;
  for (const ArrayEntry& array : arrays.first(std::min(arrays.size(), kMostListedArrays))) {
    entries.push_back(array.obstacle.empty() ? fmt::format("{:?} ({})", array.name, fmt::join(array.shape, ", "))
                                             : fmt::format("{:?}, which {}", array.name, array.obstacle));
  }
  if (arrays.size() > entries.size()) entries.push_back(fmt::format("and {} more", arrays.size() - entries.size()));
  return fmt::to_string(fmt::join(entries, "; "));
}

std::size_t namedArray(const Cursor& cursor, std::span<const ArrayEntry> arrays, std::string_view name) {
  auto array = std::ranges::find(arrays, name, &ArrayEntry::name);
  if (array == arrays.end() && name.starts_with('/'))
    array = std::ranges::find(arrays, name.substr(1), &ArrayEntry::name);
  if (array == arrays.end()) {
    throw InputError(cursor.located(
        0, fmt::format("no array is named {:?} (--dataset); the file holds {}", name, arrayList(arrays))));
  }
  if (!isVolumeArray(*array)) {
    throw InputError(cursor.located(
        0, fmt::format("expected an array of numbers with 2 or 3 axes, found {}", arrayList({&*array, 1}))));
  }
  return array - arrays.begin();
}

}  // namespace

std::vector<std::size_t> volumeAxesOf(const ArrayShape& shape) {
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape.size() <= 3 || shape[axis] != 1) axes.push_back(axis);
  }
  if (axes.size() != 2 && axes.size() != 3) axes.clear();
  return axes;
}

VoxelCounts volumeCountsOf(const ArrayShape& shape) {
  VoxelCounts counts{1, 1, 1};
  std::ranges::transform(volumeAxesOf(shape), counts.begin(), [&](std::size_t axis) { return shape[axis]; });
  return counts;
}

std::size_t chooseArray(const Cursor& cursor, std::span<const ArrayEntry> arrays, const ReadSettings& settings) {
  if (!settings.dataset.empty()) return namedArray(cursor, arrays, settings.dataset);
  std::vector<ArrayEntry> volumes;
  std::ranges::copy_if(arrays, std::back_inserter(volumes), isVolumeArray);
  if (arrays.size() > 1) std::erase_if(volumes, std::not_fn(hasTwoLongAxes));
  if (volumes.empty()) {
    throw InputError(
        cursor.located(0, fmt::format("no array is a 2D or 3D image; the file holds {}", arrayList(arrays))));
  }
  if (volumes.size() > 1) {
    throw InputError(cursor.located(
        0, fmt::format("several arrays could be the volume, so name one with --dataset: {}", arrayList(volumes))));
  }
  return namedArray(cursor, arrays, volumes[0].name);
}

std::string arrayAxisWords(const ArrayEntry& array, int firstAxis) {
  std::vector<std::size_t> axes = volumeAxesOf(array.shape);
  for (std::size_t& axis : axes) axis += firstAxis;
  const std::string owner = array.name.empty() ? "The array's" : fmt::format("The array is {:?}, and its", array.name);
  if (axes.size() == 2) return fmt::format("{} axes {} and {} are x and y", owner, axes[0], axes[1]);
  return fmt::format("{} axes {}, {} and {} are x, y and z", owner, axes[0], axes[1], axes[2]);
}

VolumeHeader arrayHeader(const ArrayEntry& array, const SampleType& type, bool fortranOrder, int firstAxis) {
  VolumeHeader header{
      .type = type, .lengths = volumeCountsOf(array.shape), .axisWords = arrayAxisWords(array, firstAxis)};
  if (!fortranOrder) {
    const std::size_t rank = volumeAxesOf(array.shape).size();
    std::reverse(header.lengths.begin(), header.lengths.begin() + rank);
    std::reverse(header.axes.begin(), header.axes.begin() + rank);
  }
  return header;
}

}  // namespace meander::io
