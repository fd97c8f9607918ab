#pragma once

#include <QPainterPath>

#include "ui/tour/math.hpp"

namespace meander::tour {

/// A formula as outlines, with the origin at the left end of its baseline.
struct Typeset {
  struct Shape {
    QPainterPath outline;
    QString term;  ///< Empty outside any.
  };
  struct TermArea {
    QRectF area;
    QString term;
  };

  double width = 0;
  double ascent = 0;
  double descent = 0;
  std::vector<Shape> shapes;
  std::vector<TermArea> terms;
};

/// `size` is the em, in points of the picture.
Typeset typeset(const Math& math, double size);

}  // namespace meander::tour
