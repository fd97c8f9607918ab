#include <map>

#include "ui/render/scene/geometry_data.hpp"
#include "ui/render/scene/scene.hpp"

namespace meander::render {
namespace {

struct ArrowSum {
  Vec3 place{};
  Vec3 vector{};
  double atoms = 0;
};

/// Over the cubes of side `side` that hold an atom with a value.
std::map<std::array<int, 3>, ArrowSum> sumInCubes(const Geometry& geometry, std::span<const double> vectors,
                                                  double side, std::size_t stride) {
  std::map<std::array<int, 3>, ArrowSum> sums;
  auto last = sums.end();
  for (std::size_t slot = 0; slot < geometry.atoms.size(); slot += stride) {
    const auto values = vectors.subspan(3 * static_cast<std::size_t>(geometry.tags[slot].atom), 3);
    if (!std::isfinite(values[0] + values[1] + values[2])) continue;
    const Vec3 place = geometry.atoms[slot].place();
    const Triple<int> cube = tripleCast<int>((place - geometry.bounds.low) / side);
    const std::array key{cube.x, cube.y, cube.z};
    if (last == sums.end() || last->first != key) last = sums.try_emplace(key).first;
    last->second.place += place;
    last->second.vector += Vec3{values[0], values[1], values[2]};
    ++last->second.atoms;
  }
  return sums;
}

}  // namespace

std::vector<Arrow> averageArrows(const Geometry& geometry, std::span<const double> vectors, std::size_t count) {
  if (count == 0 || geometry.atoms.empty() || vectors.size() != 3 * geometry.atoms.size()) return {};
  const std::size_t stride = geometry.atoms.size() / (40 * count) + 1;
  double side = std::max(geometry.bounds.longestSide(), geometry.spacing) * 1.001;
  while (side > geometry.spacing / 2 && sumInCubes(geometry, vectors, side / 1.1, stride).size() <= count) side /= 1.1;

  std::vector<Arrow> arrows;
  for (const auto& [cube, sum] : sumInCubes(geometry, vectors, side, 1)) {
    arrows.push_back({geometry.toFile(sum.place / sum.atoms), sum.vector / sum.atoms});
  }
  return arrows;
}

}  // namespace meander::render
