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

void paintLevel(QPainter& painter, const PlotLevel& level, const ChartFrame& frame, const QColor& colour) {
  const QRectF& area = frame.area;
  const double middle = frame.pointOf(1, level.y).y();
  if (!std::isfinite(middle)) return;
  if (level.error > 0) {
    // On a logarithmic axis, a band that reaches 0 has no lower edge.
    const double lower = frame.pointOf(1, level.y - level.error).y();
    const double top = std::max(frame.pointOf(1, level.y + level.error).y(), area.top());
    const double bottom = lower < area.bottom() ? lower : area.bottom();
    QColor shade = colour;
    shade.setAlphaF(0.18F);
    if (top < bottom) painter.fillRect(QRectF(area.left(), top, area.width(), bottom - top), shade);
  }
  if (middle < area.top() || middle > area.bottom()) return;
  painter.setPen(QPen(colour, 1.2, Qt::DashLine, Qt::FlatCap));
  painter.drawLine(QLineF(area.left(), middle, area.right(), middle));
}

}  // namespace meander::render
