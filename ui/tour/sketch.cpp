#include "ui/tour/sketch.hpp"

#include "ui/render/scene/appearance.hpp"
#include "ui/render/view/legend.hpp"
#include "ui/render/view/markings.hpp"

namespace meander::tour {
namespace {

QColor faded(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

}  // namespace

Sketch::Sketch(QPainter& painter, const render::Scene& scene, const render::Camera& camera, const QSizeF& picture)
    : painter_(painter), scene_(scene), view_(scene, camera, picture) {}

QColor Sketch::ink() const { return render::inkOn(paper()); }

QPointF Sketch::pointOf(const Vec3& position) const { return view_.pointOf(scene_.geometry->toScene(position)); }

void Sketch::line(const Vec3& from, const Vec3& to, const QColor& colour, double width, Qt::PenStyle style) const {
  painter_.setPen(QPen(colour, width, style, Qt::RoundCap));
  painter_.drawLine(pointOf(from), pointOf(to));
}

void Sketch::measure(const Vec3& from, const Vec3& to, const QColor& colour, const QString& text) const {
  const QPointF middle = (pointOf(from) + pointOf(to)) / 2;
  for (const QPen& pen : {QPen(faded(paper(), 220), 6), QPen(colour, 3)}) {
    painter_.setPen(pen);
    for (const Vec3& end : {from, to}) render::paintArrow(painter_, {middle, pointOf(end)}, 14);
  }
  label(middle, text, colour);
}

void Sketch::face(const Vec3& corner, const Vec3& first, const Vec3& second, const QColor& colour) const {
  painter_.setPen(QPen(colour, 2.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter_.setBrush(faded(colour, 55));
  painter_.drawPolygon(QPolygonF(
      {pointOf(corner), pointOf(corner + first), pointOf(corner + first + second), pointOf(corner + second)}));
}

void Sketch::box(const Cell& cell, const QColor& colour, double width) const {
  for (const Vec3& corner : render::Box{{0, 0, 0}, {1, 1, 1}}.corners()) {
    const Vec3 start = cell.origin + cell.toCartesian(corner);
    for (int axis = 0; axis < 3; ++axis) {
      if (corner[axis] == 0) line(start, start + cell.vectors[axis], colour, width);
    }
  }
}

void Sketch::sphere(const Vec3& centre, double radius, const QColor& colour) const {
  const QPointF middle = pointOf(centre);
  const double points = QLineF(middle, pointOf(centre + view_.right * radius)).length();
  QRadialGradient glass(middle, points, middle - QPointF(points, points) * 0.35);
  glass.setStops({{0, faded(colour, 0)}, {0.7, faded(colour, 28)}, {1, faded(colour, 85)}});
  painter_.setPen(QPen(colour, 2));
  painter_.setBrush(glass);
  painter_.drawEllipse(middle, points, points);
}

void Sketch::ring(const Vec3& centre, const QColor& colour, double points) const {
  painter_.setBrush(Qt::NoBrush);
  for (const QPen& pen : {QPen(QColor(255, 255, 255, 230), 5), QPen(colour, 2.6)}) {
    painter_.setPen(pen);
    painter_.drawEllipse(pointOf(centre), points, points);
  }
}

void Sketch::dot(const Vec3& centre, const QColor& colour, double points) const {
  painter_.setPen(QPen(Qt::white, 1.2));
  painter_.setBrush(colour);
  painter_.drawEllipse(pointOf(centre), points, points);
}

void Sketch::label(const QPointF& centre, const QString& text, const QColor& colour) const {
  painter_.setFont(render::annotationFont(true));
  QRectF plate({}, QFontMetricsF(painter_.font()).size(0, text) + QSizeF(16, 8));
  const auto within = [](double middle, double extent, double room) {
    return std::max(std::min(middle, room - extent / 2 - 3), extent / 2 + 3);
  };
  plate.moveCenter(
      {within(centre.x(), plate.width(), size().width()), within(centre.y(), plate.height(), size().height())});
  painter_.setPen(QPen(colour, 1.4));
  painter_.setBrush(faded(paper(), 238));
  painter_.drawRoundedRect(plate, 6, 6);
  painter_.setPen(ink());
  painter_.drawText(plate, Qt::AlignCenter, text);
}

void Sketch::label(const Vec3& position, const QString& text, const QColor& colour) const {
  label(pointOf(position) - QPointF(0, 26), text, colour);
}

void Sketch::caption(const QString& text) const { label(QPointF(size().width() / 2, 22), text, faded(ink(), 70)); }

}  // namespace meander::tour
