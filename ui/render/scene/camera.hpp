#pragma once

#include "core/model/vec3.hpp"

namespace meander::render {

struct Scene;

/// Where the sample is seen from, in the file's own lengths.
struct Camera {
  Vec3 target{};
  Vec3 direction{-0.85, -0.4, -0.34};  ///< From the eye to the target.
  Vec3 up{0, 0, 1};
  /// The length that the picture's shorter side covers at the target. 0 ignores `target` and fits the sample to
  /// whatever picture is drawn.
  double span = 0;
  bool parallel = false;

  bool operator==(const Camera&) const = default;
};

/// Fits the sample, from an angle, or face on for a flat one.
Camera homeCamera(const Scene& scene, bool parallel = false);

/// Fits the sample, looking along Cartesian `axis`: from its positive end, or from the other.
Camera axisCamera(int axis, bool fromPositive = true, bool parallel = false);

/// Turned about the target and `camera.up`.
Camera orbited(const Camera& camera, double degrees);

/// Fits the sample from every side, so that an orbit keeps one scale.
Camera fittedForOrbit(const Camera& camera, const Scene& scene);

}  // namespace meander::render
