#include "ui/render/charts/series_marks.hpp"

#include <QPainter>

#include <algorithm>

namespace meander::render {

void paintColouredBars(QPainter& painter, const Series& series, const ChartFrame& frame) {
  if (series.barColours.size() != series.x.size()) return;
  double width = frame.area.width() / 12;
  for (std::size_t index = 1; index < series.x.size(); ++index)
    width = std::min(width, frame.pointOf(series.x[index], 1).x() - frame.pointOf(series.x[index - 1], 1).x());
  // Narrow bars overlap a little, since gaps between them would shimmer.
  width = width > 8 ? 0.88 * width : width + 0.7;
  for (std::size_t index = 0; index < series.x.size(); ++index) {
    if (!(series.y[index] > 0)) continue;
    const QPointF top = frame.pointOf(series.x[index], series.y[index]);
    const QRectF bar(top - QPointF(width / 2, 0), QPointF(top.x() + width / 2, frame.area.bottom()));
    painter.fillRect(bar & frame.area, series.barColours[index]);
  }
}

void paintErrorBars(QPainter& painter, const Series& series, const ChartFrame& frame, const QColor& colour) {
  constexpr QPointF kCap{3.5, 0};
  painter.save();
  painter.setClipRect(frame.area);
  painter.setPen(QPen(colour, 1.3));
  for (std::size_t index = 0; index < std::min({series.x.size(), series.y.size(), series.errors.size()}); ++index) {
    const double error = series.errors[index];
    if (!(error > 0) || !std::isfinite(series.y[index] + error)) continue;
    const QLineF bar(frame.pointOf(series.x[index], series.y[index] - error),
                     frame.pointOf(series.x[index], series.y[index] + error));
    painter.drawLine(bar);
    for (const QPointF& end : {bar.p1(), bar.p2()}) painter.drawLine(end - kCap, end + kCap);
  }
  painter.restore();
}

}  // namespace meander::render
