#include "core/analysis/scans/mask.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/io/parsing/parallel.hpp"
#include "core/io/trajectory.hpp"

namespace meander {
namespace {

template <class IsInside>
std::vector<std::uint8_t> maskWhere(const Triple<int>& counts, const IsInside& isInside) {
  std::vector<std::uint8_t> inside;
  io::resizeLarge(inside, VoxelBox{{}, counts}.size());
  io::forEachBlock(counts.z, [&](std::size_t z) {
    std::uint8_t* next = &inside[z * counts.y * counts.x];
    for (Triple<int> at{0, 0, static_cast<int>(z)}; at.y < counts.y; ++at.y) {
      for (at.x = 0; at.x < counts.x; ++at.x) *next++ = isInside(at) ? 1 : 0;
    }
  });
  return inside;
}

std::string countsInWords(const Triple<int>& counts) {
  return fmt::format("{} × {} × {}", counts.x, counts.y, counts.z);
}

}  // namespace

std::vector<std::uint8_t> cylinderMask(const Triple<int>& counts, const Vec3& edges, int axis) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  if (std::min(counts[u], counts[v]) < 2) {
    throw InputError(fmt::format("a cylinder along {} does not fit into {} voxels{}", axisName(axis),
                                 countsInWords(counts), axis != 2 ? "; in a 2D image, cylinder-z is the disc" : ""));
  }
  const double radius = std::min(counts[u] * edges[u], counts[v] * edges[v]) / 2;
  return maskWhere(counts, [&](const Triple<int>& at) {
    const double a = (at[u] + 0.5 - counts[u] / 2.0) * edges[u];
    const double b = (at[v] + 0.5 - counts[v] / 2.0) * edges[v];
    return a * a + b * b <= radius * radius;
  });
}

std::vector<std::uint8_t> maskFromFile(const std::string& path, const Triple<int>& counts, const VoxelBox& box,
                                       const Progress& progress) {
  std::shared_ptr<const Image> mask;
  try {
    mask = openTrajectory(path, {}, progress)->read(0, progress)->image;
  } catch (const InputError& error) {
    throw InputError(fmt::format(
        "the mask is not cylinder-x, cylinder-y or cylinder-z, and cannot be read as a file: {}", error.what()));
  }
  if (!mask) throw InputError(fmt::format("the mask {} holds atoms, not voxels", path));
  const auto fits = [&](const Triple<int>& size) {
    const auto along = [&](int axis) { return mask->counts[axis] == size[axis] || mask->counts[axis] == 1; };
    return along(0) && along(1) && along(2);
  };
  if (!fits(counts) && !fits(box.counts())) {
    throw InputError(fmt::format("the mask {} has {} voxels, but the image has {}{}", path, countsInWords(mask->counts),
                                 countsInWords(counts),
                                 box.counts() == counts ? "" : " and its crop " + countsInWords(box.counts())));
  }
  const Triple<int> offset = fits(counts) ? box.low : Triple<int>{};
  return maskWhere(box.counts(), [&](const Triple<int>& at) {
    const auto place = [&](int axis) { return std::min(at[axis] + offset[axis], mask->counts[axis] - 1); };
    const double value = mask->at(mask->indexOf(place(0), place(1), place(2)));
    return value != 0 && !std::isnan(value);
  });
}

}  // namespace meander
