#pragma once

#include "ui/render/charts/chart.hpp"

/// What VTK's charts do not draw . Each does nothing where there is no such mark.
namespace meander::render {

void paintColouredBars(QPainter& painter, const Series& series, const ChartFrame& frame);
void paintErrorBars(QPainter& painter, const Series& series, const ChartFrame& frame, const QColor& colour);
void paintLevel(QPainter& painter, const PlotLevel& level, const ChartFrame& frame, const QColor& colour);

}  // namespace meander::render
