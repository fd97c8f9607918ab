#include "ui/render/charts/plot_view.hpp"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QToolTip>

#include "ui/render/charts/chart.hpp"

namespace meander::render {
namespace {

/// How near the pointer must be to the marker or to a point, in pixels.
constexpr double kPointerReach = 8;

}  // namespace

struct PlotView::Parts {
  bool markerIsDraggable() const { return plot.marker && plot.marker->draggable && !frame.area.isEmpty(); }

  bool isOnMarker(const QPointF& point) const {
    return markerIsDraggable() && std::abs(frame.pointOf(plot.marker->x, 1).x() - point.x()) <= kPointerReach &&
           point.y() >= frame.area.top() && point.y() <= frame.area.bottom();
  }

  double moveMarker(double pixel) {
    plot.marker->x = frame.valuesAt({std::clamp(pixel, frame.area.left(), frame.area.right()), 0}).x();
    return plot.marker->x;
  }

  /// The values of the point nearest to the pointer; empty if none is near.
  QString readingAt(const QPointF& point) const {
    QString reading;
    double nearest = 2 * kPointerReach;
    for (const Series& series : plot.series) {
      for (std::size_t index = 0; index < std::min(series.x.size(), series.y.size()); ++index) {
        const double distance = QLineF(frame.pointOf(series.x[index], series.y[index]), point).length();
        if (!(distance < nearest)) continue;
        nearest = distance;
        const QString x = typesetNumber(series.x[index], 6);
        reading = (plot.x.names.isEmpty() ? x : plot.x.names.value(qRound(series.x[index]), x)) + ", " +
                  typesetNumber(series.y[index], 6);
        if (!series.name.isEmpty()) reading.prepend(series.name + ": ");
      }
    }
    return reading;
  }

  Plot plot;
  ChartFrame frame;
  bool dragging = false;
};

PlotView::PlotView(QWidget* parent) : QWidget(parent), parts_(std::make_unique<Parts>()) {
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

PlotView::~PlotView() = default;

void PlotView::setPlot(Plot plot) {
  // A plot that answers an earlier position must not pull the marker from under the pointer.
  if (parts_->dragging && plot.marker && parts_->plot.marker) plot.marker->x = parts_->plot.marker->x;
  parts_->plot = std::move(plot);
  update();
}

const Plot& PlotView::plot() const { return parts_->plot; }

QPointF PlotView::pointOf(double x, double y) const {
  // The layout comes of painting, which may not have happened since the last change.
  QImage nowhere(1, 1, QImage::Format_RGB32);
  QPainter painter(&nowhere);
  parts_->frame = paintChart(painter, size(), parts_->plot, Qt::white);
  return parts_->frame.pointOf(x, y);
}

QSize PlotView::sizeHint() const { return {420, 240}; }

QSize PlotView::minimumSizeHint() const { return {200, 130}; }

void PlotView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const QColor background = palette().color(QPalette::Base);
  painter.fillRect(rect(), background);
  parts_->frame = paintChart(painter, size(), parts_->plot, background);
}

void PlotView::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton) parts_->dragging = parts_->isOnMarker(event->position());
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
  if (parts_->dragging && parts_->markerIsDraggable()) {
    update();
    Q_EMIT markerDragged(parts_->moveMarker(event->position().x()), false);
    return;
  }
  setCursor(parts_->isOnMarker(event->position()) ? Qt::SplitHCursor : Qt::ArrowCursor);
}

void PlotView::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return;
  const QRectF reach = parts_->frame.area.adjusted(-kPointerReach, -kPointerReach, kPointerReach, kPointerReach);
  if (std::exchange(parts_->dragging, false)) {
    if (parts_->plot.marker) Q_EMIT markerDragged(parts_->plot.marker->x, true);
  } else if (!parts_->frame.area.isEmpty() && reach.contains(event->position())) {
    const QPointF values = parts_->frame.valuesAt(event->position());
    Q_EMIT clicked(values.x(), values.y());
  }
}

bool PlotView::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip || parts_->frame.area.isEmpty()) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const QString reading = parts_->readingAt(help->pos());
  if (reading.isEmpty()) return QWidget::event(event);
  QToolTip::showText(help->globalPos(), reading, this);
  return true;
}

void PlotView::keyPressEvent(QKeyEvent* event) {
  const int side = int{event->key() == Qt::Key_Right} - int{event->key() == Qt::Key_Left};
  if (side == 0 || !parts_->markerIsDraggable()) {
    QWidget::keyPressEvent(event);
    return;
  }
  const double pixel = parts_->frame.pointOf(parts_->plot.marker->x, 1).x();
  update();
  Q_EMIT markerDragged(parts_->moveMarker(pixel + side * parts_->frame.area.width() / 200), true);
}

}  // namespace meander::render
