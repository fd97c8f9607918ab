#pragma once

#include <QPointF>
#include <QSizeF>

#include "ui/render/scene/box.hpp"
#include "ui/render/scene/camera.hpp"

namespace meander::render {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< Of unit length.
};

/// A camera made definite for a scene that has a geometry, and for a picture of some size. Places are in scene units;
/// points are in the picture's, from its top left.
struct Projection {
  Projection(const Scene& scene, const Camera& camera, const QSizeF& picture);

  double depthOf(const Vec3& place) const { return dot(place - eye(), forward); }
  /// Picture units per scene unit.
  double scaleAt(double depth) const {
    return std::min(size.width(), size.height()) / span * (parallel ? 1 : distance / depth);
  }
  QPointF pointOf(const Vec3& place) const;
  /// Starts on the near plane.
  Ray rayThrough(const QPointF& point) const;
  /// What lies under `point` at the target's depth.
  Vec3 placeAt(const QPointF& point) const;
  Vec3 eye() const { return target - forward * distance; }
  /// Along right, up and backward, as OpenGL has it.
  Vec3 turned(const Vec3& vector) const { return {dot(vector, right), dot(vector, up), -dot(vector, forward)}; }

  QSizeF size;
  bool parallel;
  Vec3 forward{};
  Vec3 right{};
  Vec3 up{};
  Vec3 target{};
  double span = 1;
  double distance = 1;  ///< From the eye to the target.
  double nearDepth = 0;
  double farDepth = 1;
};

/// The same view, with its target and span filled in.
Camera definiteCamera(const Scene& scene, const Camera& camera, const QSizeF& picture);

Vec3 rotatedAbout(const Vec3& vector, const Vec3& unitAxis, double degrees);

}  // namespace meander::render
