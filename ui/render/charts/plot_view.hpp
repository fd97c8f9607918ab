#pragma once

#include <QWidget>

#include <memory>

#include "ui/render/charts/plot.hpp"

namespace meander::render {

/// A chart in the colours of the widget's palette, light or dark. It needs no OpenGL.
class PlotView : public QWidget {
  Q_OBJECT

 public:
  explicit PlotView(QWidget* parent = nullptr);
  ~PlotView() override;

  void setPlot(Plot plot);
  const Plot& plot() const;

  /// Where a pair of values is drawn in this widget.
  QPointF pointOf(double x, double y) const;
  QSize sizeHint() const override;
  QSize minimumSizeHint() const override;

 signals:
  /// By mouse or by the left and right keys. The view has moved its own marker already.
  void markerDragged(double x, bool finished);
  /// A click inside the axes, with the values under the pointer.
  void clicked(double x, double y);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace meander::render
