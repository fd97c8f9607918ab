#include "ui/render/scene/navigation.hpp"

#include <numbers>

#include "ui/render/scene/appearance.hpp"
#include "ui/render/scene/picking.hpp"

namespace meander::render {
namespace {

constexpr double kDegreesPerPoint = 0.4;
constexpr double kSteepestDegrees = 89;

double degreesBetween(const Vec3& a, const Vec3& b) {
  return std::atan2(norm(cross(a, b)), dot(a, b)) * 180 / std::numbers::pi;
}

}  // namespace

Camera turnedByDrag(const Scene& scene, const Camera& camera, const QSizeF& picture, const QPointF& drag) {
  Camera turned = definiteCamera(scene, camera, picture);
  const Vec3 up = normalised(turned.up);
  const Vec3 right = normalised(cross(turned.direction, up));
  const double pitch = 90 - degreesBetween(turned.direction, up);
  const double newPitch = std::clamp(pitch - drag.y() * kDegreesPerPoint, -kSteepestDegrees, kSteepestDegrees);
  turned.direction =
      rotatedAbout(rotatedAbout(turned.direction, right, newPitch - pitch), up, -drag.x() * kDegreesPerPoint);
  return turned;
}

Camera pannedByDrag(const Scene& scene, const Camera& camera, const QSizeF& picture, const QPointF& drag) {
  Camera panned = definiteCamera(scene, camera, picture);
  const Projection view(scene, panned, picture);
  panned.target += (view.placeAt({}) - view.placeAt(drag)) * scene.geometry->unit;
  return panned;
}

Camera zoomedAt(const Scene& scene, const Camera& camera, const QSizeF& picture, const QPointF& point, double factor) {
  Camera zoomed = definiteCamera(scene, camera, picture);
  const Projection view(scene, zoomed, picture);
  const Ray ray = view.rayThrough(point);
  const std::optional<Hit> hit = castRay(scene, ray);
  const Vec3 pivot = scene.geometry->toFile(hit ? ray.origin + ray.direction * hit->distance : view.placeAt(point));
  const Triple<int> copies = selectionOf(scene).copies;
  const double widest = 20.0 * std::max({copies.x, copies.y, copies.z});
  const double span = std::clamp(view.span / factor, std::min(grainOf(scene), view.span), std::max(widest, view.span));
  zoomed.target = pivot + (zoomed.target - pivot) * (span / view.span);
  zoomed.span = span * scene.geometry->unit;
  return zoomed;
}

Camera cameraBetween(const Camera& from, const Camera& to, double share) {
  Camera camera = to;
  camera.target = from.target + (to.target - from.target) * share;
  camera.span = from.span * std::pow(to.span / from.span, share);
  if (const Vec3 axis = cross(from.direction, to.direction); norm(axis) > 1e-6) {
    camera.direction =
        rotatedAbout(from.direction, normalised(axis), share * degreesBetween(from.direction, to.direction));
  }
  return camera;
}

}  // namespace meander::render
