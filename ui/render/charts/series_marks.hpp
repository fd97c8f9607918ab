#pragma once

#include "ui/render/charts/chart.hpp"

/// What VTK's charts do not draw of a series. Each does nothing for a series that has none.
namespace meander::render {

void paintColouredBars(QPainter& painter, const Series& series, const ChartFrame& frame);
void paintErrorBars(QPainter& painter, const Series& series, const ChartFrame& frame, const QColor& colour);

}  // namespace meander::render
