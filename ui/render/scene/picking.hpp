#pragma once

#include <optional>

#include "ui/render/scene/projection.hpp"
#include "ui/render/scene/scene.hpp"

namespace meander::render {

struct Hit {
  std::int32_t atom;  ///< Among pores or slices, the voxel.
  Vec3 centre;        ///< Of the copy that was hit, in scene units.
  double distance;
};

/// The first drawn atom or open voxel along the ray. Very small or hidden spheres count as wide as their bonds.
std::optional<Hit> castRay(const Scene& scene, const Ray& ray);

/// A direction near `preferred` from which little hides `place`, seen from `distance` away.
Vec3 clearDirection(const Scene& scene, const Vec3& place, double distance, const Vec3& preferred);

}  // namespace meander::render
