#pragma once

#include <QPainter>

#include <span>

#include "ui/render/scene/projection.hpp"
#include "ui/render/scene/scene.hpp"

namespace meander::tour {

/// Draws flat marks over the view, at places given in the file's own lengths.
class Sketch {
 public:
  /// The scene has a geometry, and outlives this.
  Sketch(QPainter& painter, const render::Scene& scene, const render::Camera& camera, const QSizeF& picture);

  QPainter& painter() const { return painter_; }
  QSizeF size() const { return view_.size; }
  QColor ink() const;
  QColor paper() const { return scene_.style.background; }
  QPointF pointOf(const Vec3& position) const;
  /// The direction in the sample that is drawn pointing right.
  Vec3 right() const { return view_.right; }

  void line(const Vec3& from, const Vec3& to, const QColor& colour, double width = 2,
            Qt::PenStyle style = Qt::SolidLine) const;
  /// With a head at each end and `text` at its middle.
  void measure(const Vec3& from, const Vec3& to, const QColor& colour, const QString& text) const;
  /// A tinted parallelogram.
  void face(const Vec3& corner, const Vec3& first, const Vec3& second, const QColor& colour) const;
  void box(const Cell& cell, const QColor& colour, double width = 3) const;
  /// Of glass.
  void sphere(const Vec3& centre, double radius, const QColor& colour) const;
  void ring(const Vec3& centre, const QColor& colour, double points = 8) const;
  void dot(const Vec3& centre, const QColor& colour, double points = 4) const;
  /// On a plate, moved as far as is needed to stay in the picture.
  void label(const QPointF& centre, const QString& text, const QColor& colour) const;
  /// Above that place.
  void label(const Vec3& position, const QString& text, const QColor& colour) const;
  /// At the top of the picture.
  void caption(const QString& text) const;

 private:
  QPainter& painter_;
  const render::Scene& scene_;
  render::Projection view_;
};

}  // namespace meander::tour
