#pragma once

#include <QPainter>

#include "ui/render/charts/plot.hpp"
#include "ui/render/charts/ticks.hpp"

namespace meander::render {

/// The height of a chart's text, in the units of its size.
inline constexpr int kChartText = 12;

/// Where a chart's axes were drawn.
struct ChartFrame {
  QRectF area;  ///< Empty if there was nothing to draw.
  Scale x{0, 1, false};
  Scale y{0, 1, false};

  QPointF pointOf(double xValue, double yValue) const {
    return {area.left() + x.fractionOf(xValue) * area.width(), area.bottom() - y.fractionOf(yValue) * area.height()};
  }
  QPointF valuesAt(const QPointF& point) const {
    return {x.valueAt((point.x() - area.left()) / area.width()),
            y.valueAt((area.bottom() - point.y()) / area.height())};
  }
};

/// Fills `size` with the plot, its marker included, in colours that suit `background`.
ChartFrame paintChart(QPainter& painter, const QSize& size, const Plot& plot, const QColor& background);

}  // namespace meander::render
