#include "ui/render/view/knobs.hpp"

#include "ui/render/scene/appearance.hpp"
#include "ui/render/view/markings.hpp"

namespace meander::render {
namespace {

// In points.
constexpr double kHandleRadius = 6;
constexpr double kHandleReach = 13;
/// A rail within about 14° of the line of sight is seen end on.
constexpr double kEndOnCosine = 0.97;

void paintBoxEdges(QPainter& painter, const Scene& scene, const Projection& view, const Box& fractions) {
  std::array<Vec3, 8> corners = fractions.corners();
  for (Vec3& corner : corners) corner = placeIn(*scene.geometry, *scene.overlays.cropBox, corner);
  for (int from = 0; from < 8; ++from) {
    for (const int bit : {1, 2, 4}) {
      const Vec3& to = corners[from | bit];
      if ((from & bit) == 0 && std::min(view.depthOf(corners[from]), view.depthOf(to)) > view.nearDepth)
        painter.drawLine(view.pointOf(corners[from]), view.pointOf(to));
    }
  }
}

void paintKnob(QPainter& painter, const Knob& knob, const QColor& colour, bool active) {
  const QPointF point = knob.point();
  const QLineF along = QLineF(point, knob.view.pointOf(knob.start + knob.rail * (knob.fraction + 0.01))).unitVector();
  const QPointF arm = QPointF(along.dx(), along.dy()) * (3 * kHandleRadius);
  for (const double side : {-1, 1}) {
    painter.setPen(QPen(Qt::white, 4));
    paintArrow(painter, {point, point + arm * (1.14 * side)}, 11);
    painter.setPen(QPen(colour, 2));
    paintArrow(painter, {point, point + arm * side}, 7);
  }
  const double radius = active ? kHandleRadius + 1.5 : kHandleRadius;
  const QRectF body(point - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
  const double rounding = knob.handle.kind == Handle::Kind::Plane ? radius : 2;
  painter.setPen(QPen(Qt::white, 1.4));
  painter.setBrush(colour);
  painter.drawRoundedRect(body, rounding, rounding);
}

}  // namespace

double Knob::fractionAfter(const QPointF& drag) const {
  // The point of the rail that is nearest to the ray: there the gap between them is square to both.
  const Ray ray = view.rayThrough(point() + drag);
  const Vec3 across = rail - ray.direction * dot(rail, ray.direction);
  const double nearest = dot(ray.origin - start, across) / dot(across, across);
  return std::isfinite(nearest) ? std::clamp(nearest, 0.0, 1.0) : fraction;
}

std::vector<Knob> knobsOf(const Scene& scene, const Projection& view) {
  const Geometry& geometry = *scene.geometry;
  std::vector<Knob> knobs;
  const auto add = [&](Handle handle, const Vec3& start, const Vec3& rail, double fraction) {
    const bool endOn = std::abs(dot(normalised(rail), view.forward)) > kEndOnCosine;
    if (!endOn && view.depthOf(start + rail * fraction) > view.nearDepth)
      knobs.push_back({handle, view, start, rail, fraction});
  };
  for (int axis = 0; axis < 3; ++axis) {
    if (const auto& box = scene.overlays.cropBox) {
      Vec3 middle = (box->low + box->high) * 0.5;
      middle[axis] = 0;
      const Vec3 start = placeIn(geometry, *box, middle);
      const Vec3 rail = box->whole.vectors[axis] / geometry.unit;
      add({Handle::Kind::CropLow, axis}, start, rail, box->low[axis]);
      add({Handle::Kind::CropHigh, axis}, start, rail, box->high[axis]);
    }
    if (scene.slices && scene.slices->shows(axis) && scene.slices->size[axis] > 1) {
      add({Handle::Kind::Plane, axis}, outermostEdgeStart(scene, view, axis), geometry.cell.vectors[axis],
          scene.slices->fraction(axis));
    }
  }
  return knobs;
}

std::optional<Knob> knobUnder(const Scene& scene, const Projection& view, const QPointF& point) {
  std::optional<Knob> nearest;
  double least = kHandleReach;
  for (const Knob& knob : knobsOf(scene, view)) {
    const double distance = QLineF(point, knob.point()).length();
    if (distance >= least) continue;
    least = distance;
    nearest = knob;
  }
  return nearest;
}

void paintKnobs(QPainter& painter, const Scene& scene, const Projection& view, std::optional<Handle> active) {
  if (const auto& box = scene.overlays.cropBox) {
    painter.setPen(QPen(QColor(140, 146, 158), 1, Qt::DotLine));
    if (!scene.slices) paintBoxEdges(painter, scene, view, {{0, 0, 0}, {1, 1, 1}});
    painter.setPen(QPen(kAccent, 1.5));
    paintBoxEdges(painter, scene, view, {box->low, box->high});
  }
  for (const Knob& knob : knobsOf(scene, view)) {
    const bool ofPlane = knob.handle.kind == Handle::Kind::Plane;
    paintKnob(painter, knob, ofPlane ? axisColour(knob.handle.axis, scene.style.background) : kAccent,
              knob.handle == active);
  }
}

}  // namespace meander::render
