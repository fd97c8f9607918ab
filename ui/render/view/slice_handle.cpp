#include "ui/render/view/slice_handle.hpp"

#include "ui/render/scene/appearance.hpp"
#include "ui/render/view/markings.hpp"

namespace meander::render {
namespace {

constexpr double kKnobRadius = 8;

Vec3 meanPlace(std::span<const Vec3> places) {
  Vec3 sum{};
  for (const Vec3& place : places) sum += place;
  return sum / static_cast<double>(places.size());
}

/// The polygon in which a plane cuts a parallelepiped; empty if it misses.
std::vector<Vec3> planeSection(const std::array<Vec3, 8>& corners, const Vec3& normal, double height) {
  std::vector<Vec3> points;
  for (int from = 0; from < 8; ++from) {
    for (const int bit : {1, 2, 4}) {
      const Vec3 edge = corners[from | bit] - corners[from];
      const double share = (height - dot(corners[from], normal)) / dot(edge, normal);
      if (share >= -1e-9 && share <= 1 + 1e-9) points.push_back(corners[from] + edge * share);
    }
  }
  if (points.size() < 3) return {};
  const Vec3 centre = meanPlace(points);
  const Vec3 first = points[0] - centre;
  std::ranges::sort(points, {}, [&](const Vec3& point) {
    return std::atan2(dot(cross(first, point - centre), normal), dot(first, point - centre));
  });
  return points;
}

}  // namespace

SliceHandle::SliceHandle(const Scene& scene, const Projection& view)
    : offset_(scene.style.slice.offset), range_(heightRange(scene, scene.style.slice.normal)) {
  const Selection selection = selectionOf(scene);
  const std::array<Vec3, 8> corners = outlineCorners(scene);
  for (const double height : {selection.low, selection.high}) {
    const std::vector<Vec3> section = planeSection(corners, selection.normal, height);
    if (std::ranges::any_of(section, [&](const Vec3& place) { return view.depthOf(place) < view.nearDepth; })) continue;
    QPolygonF& outline = outlines_.emplace_back();
    for (const Vec3& place : section) outline << view.pointOf(place);
  }
  const double height = selection.low > -kInfinity ? (selection.low + selection.high) / 2 : selection.high;
  const Vec3 centre = meanPlace(corners);
  const Vec3 place = centre + selection.normal * (height - dot(centre, selection.normal));
  knob_ = view.pointOf(place);

  const double step = 1e-3 * view.span;
  const double facing = view.scaleAt(view.distance) / scene.geometry->unit;
  travel_ = (view.pointOf(place + selection.normal * step) - knob_) / (step * scene.geometry->unit);
  // Seen along its normal the knob would not move, so there it follows a drag up or down.
  if (std::hypot(travel_.x(), travel_.y()) < 0.25 * facing) travel_ = {0, -facing};
}

bool SliceHandle::isUnder(const QPointF& point) const { return QLineF(point, knob_).length() <= 2.5 * kKnobRadius; }

double SliceHandle::offsetAfter(const QPointF& drag) const {
  const double moved = QPointF::dotProduct(drag, travel_) / QPointF::dotProduct(travel_, travel_);
  return std::clamp(offset_ + moved, range_.low, range_.high);
}

void SliceHandle::paint(QPainter& painter, bool active) const {
  painter.setBrush(Qt::NoBrush);
  painter.setPen(QPen(kAccent, active ? 1.8 : 1.1, Qt::DashLine));
  for (const QPolygonF& outline : outlines_) painter.drawPolygon(outline);

  const QPointF arm = travel_ * (3.4 * kKnobRadius / std::hypot(travel_.x(), travel_.y()));
  for (const auto& [pen, growth] : {std::pair(QPen(Qt::white, 4.6), 1.1), std::pair(QPen(kAccent, 2.4), 1.0)}) {
    painter.setPen(pen);
    for (const double side : {-1, 1}) paintArrow(painter, {knob_, knob_ + arm * (side * growth)}, growth > 1 ? 14 : 10);
  }
  painter.setPen(QPen(Qt::white, 1.6));
  painter.setBrush(kAccent);
  const double radius = active ? kKnobRadius + 1 : kKnobRadius;
  painter.drawEllipse(knob_, radius, radius);
}

}  // namespace meander::render
