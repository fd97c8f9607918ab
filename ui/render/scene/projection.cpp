#include "ui/render/scene/projection.hpp"

#include <numbers>

#include "ui/render/scene/appearance.hpp"

namespace meander::render {
namespace {

/// The eye's distance over the span: a long lens of about 24°, which keeps a cell's edges near parallel.
constexpr double kDistancePerSpan = 2.35;
/// The share of the picture that a fitted sample fills, without and with room for the label of L or for handles.
constexpr double kFill = 0.94;
constexpr double kFillWithLength = 0.88;

double fillOf(const Scene& scene) {
  return scene.overlays.electrodes || scene.overlays.cropBox || scene.slices ? kFillWithLength : kFill;
}

bool isDirection(const Vec3& vector) { return std::isfinite(norm(vector)) && norm(vector) > 1e-9; }

Box boxAround(const std::array<Vec3, 8>& corners) {
  Box box;
  for (const Vec3& corner : corners) box.add(corner);
  return box;
}

double radiusAround(const std::array<Vec3, 8>& corners) {
  double radius = 0;
  for (const Vec3& corner : corners) radius = std::max(radius, norm(corner - boxAround(corners).centre()));
  return radius;
}

double atomMargin(const Scene& scene) {
  return std::max(Sizes(scene).largestAtom, voxelCounts(scene) ? 0.01 : scene.geometry->spacing / 2);
}

/// Perspective makes the outline's picture depend on the answer, so this closes in on it.
void fitOutline(Projection& view, const std::array<Vec3, 8>& corners, double margin, double fill) {
  view.target = boxAround(corners).centre();
  view.span = 2 * (radiusAround(corners) + margin);
  const double shorter = std::min(view.size.width(), view.size.height());
  for (int round = 0; round < 8; ++round) {
    view.distance = kDistancePerSpan * view.span;
    Box seen;
    for (const Vec3& corner : corners) {
      const Vec3 at = view.turned(corner - view.target);
      seen.add(Vec3{at.x, at.y, 0} * (view.parallel ? 1 : view.distance / view.depthOf(corner)));
    }
    view.target += view.right * seen.centre().x + view.up * seen.centre().y;
    view.span = 0;
    for (const Vec3& corner : corners) {
      const Vec3 at = view.turned(corner - view.target);
      const double across =
          shorter / fill * 2 *
          std::max((std::abs(at.x) + margin) / view.size.width(), (std::abs(at.y) + margin) / view.size.height());
      view.span = std::max(view.span, across + (view.parallel ? 0 : at.z / kDistancePerSpan));
    }
  }
}

}  // namespace

Projection::Projection(const Scene& scene, const Camera& camera, const QSizeF& picture)
    : size(picture.expandedTo({1, 1})), parallel(camera.parallel) {
  forward = normalised(isDirection(camera.direction) ? camera.direction : Camera{}.direction);
  for (const Vec3& upward : {camera.up, Vec3{0, 0, 1}, Vec3{0, 1, 0}}) {
    right = cross(forward, upward);
    if (isDirection(right)) break;
  }
  right = normalised(right);
  up = cross(right, forward);

  const std::array<Vec3, 8> corners = outlineCorners(scene);
  const double margin = atomMargin(scene);
  target = scene.geometry->toScene(camera.target);
  span = camera.span / scene.geometry->unit;
  if (!(span > 0) || !std::isfinite(span + norm(target)))
    fitOutline(*this, framedCorners(scene), margin, fillOf(scene));

  // Bonds, arrows and electrodes reach a little beyond the outline.
  const double radius = 1.25 * radiusAround(corners) + 2 * margin;
  const double centreBehindTarget = dot(boxAround(corners).centre() - target, forward);
  distance = parallel ? 2 * radius + std::abs(centreBehindTarget) : kDistancePerSpan * span;
  nearDepth = std::max(distance + centreBehindTarget - radius, parallel ? 0 : 0.05 * distance);
  farDepth = std::max(distance + centreBehindTarget + radius, 2 * nearDepth);
}

QPointF Projection::pointOf(const Vec3& place) const {
  const Vec3 at = turned(place - target) * scaleAt(std::max(depthOf(place), nearDepth));
  return {size.width() / 2 + at.x, size.height() / 2 - at.y};
}

Vec3 Projection::placeAt(const QPointF& point) const {
  return target + (right * (point.x() - size.width() / 2) + up * (size.height() / 2 - point.y())) / scaleAt(distance);
}

Ray Projection::rayThrough(const QPointF& point) const {
  const Vec3 place = placeAt(point);
  const Vec3 direction = parallel ? forward : normalised(place - eye());
  return {place - direction * ((distance - nearDepth) / dot(direction, forward)), direction};
}

Camera definiteCamera(const Scene& scene, const Camera& camera, const QSizeF& picture) {
  const Projection view(scene, camera, picture);
  Camera definite = camera;
  definite.target = scene.geometry->toFile(view.target);
  definite.span = view.span * scene.geometry->unit;
  definite.direction = view.forward;
  if (!isDirection(cross(view.forward, camera.up))) definite.up = view.up;
  return definite;
}

Vec3 rotatedAbout(const Vec3& vector, const Vec3& unitAxis, double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  const Vec3 along = unitAxis * dot(unitAxis, vector);
  return along + (vector - along) * std::cos(angle) + cross(unitAxis, vector) * std::sin(angle);
}

Camera homeCamera(const Scene& scene, bool parallel) {
  if (const auto counts = voxelCounts(scene)) {
    for (int axis = 2; axis >= 0; --axis) {
      if ((*counts)[axis] == 1) return axisCamera(axis, true, true);
    }
  } else if (scene.geometry && scene.geometry->atoms.size() > 2) {
    const Box& bounds = scene.geometry->bounds;
    for (int axis = 2; axis >= 0; --axis) {
      if (bounds.size()[axis] < 0.02 * bounds.longestSide()) return axisCamera(axis, true, true);
    }
    // The usual direction would look down a wire along x.
    if (const Vec3 filled = scene.geometry->fractionBounds.size();
        filled.x > 0.75 && std::max(filled.y, filled.z) < 0.5)
      return {.direction = {-0.4, 0.85, -0.34}, .parallel = parallel};
  }
  return {.parallel = parallel};
}

Camera axisCamera(int axis, bool fromPositive, bool parallel) {
  Camera camera{.direction = {}, .up = axis == 2 ? Vec3{0, 1, 0} : Vec3{0, 0, 1}, .parallel = parallel};
  camera.direction[axis] = fromPositive ? -1 : 1;
  return camera;
}

Camera orbited(const Camera& camera, double degrees) {
  Camera turned = camera;
  if (isDirection(camera.up)) turned.direction = rotatedAbout(camera.direction, normalised(camera.up), degrees);
  return turned;
}

Camera fittedForOrbit(const Camera& camera, const Scene& scene) {
  if (!scene.geometry) return camera;
  const std::array<Vec3, 8> corners = framedCorners(scene);
  Camera fitted = camera;
  fitted.target = scene.geometry->toFile(boxAround(corners).centre());
  fitted.span = 2.08 * (radiusAround(corners) + atomMargin(scene)) * scene.geometry->unit;
  return fitted;
}

}  // namespace meander::render
