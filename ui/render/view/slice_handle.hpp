#pragma once

#include <QPainter>

#include "ui/render/scene/projection.hpp"
#include "ui/render/scene/scene.hpp"

namespace meander::render {

/// The outline of an enabled slice, and the knob that drags it along its normal. Shown in the view, never in a figure.
class SliceHandle {
 public:
  SliceHandle(const Scene& scene, const Projection& view);

  QPointF knob() const { return knob_; }
  bool isUnder(const QPointF& point) const;
  /// The slice's offset after the knob has been dragged this far, kept within the sample.
  double offsetAfter(const QPointF& drag) const;
  void paint(QPainter& painter, bool active) const;

 private:
  std::vector<QPolygonF> outlines_;
  QPointF knob_;
  QPointF travel_;  ///< Of the knob, per unit of the file's length.
  double offset_;
  HeightRange range_;
};

}  // namespace meander::render
