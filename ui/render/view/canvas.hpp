#pragma once

#include <QVTKOpenGLNativeWidget.h>

#include <QTimer>

#include <functional>

#include "ui/render/gl/stage.hpp"
#include "ui/render/scene/draw_cost.hpp"

namespace meander::render {

/// The OpenGL part of the view. It lives as long as one GL context: after `lost`, make a new one.
///
/// While things move it draws as well as it can quickly, and once they rest as well as it can bear.
class Canvas : public QVTKOpenGLNativeWidget {
  Q_OBJECT

 public:
  /// Sets the stage before each render.
  using Dresser = std::function<void(Stage& stage, Quality quality, bool moving)>;

  Canvas(Dresser dress, QWidget* parent);
  ~Canvas() override;

  void redraw();
  /// The next paint draws at full quality, whatever that takes.
  void refine();
  const QString& graphicsCard() const { return graphicsCard_; }
  const DrawCost& lastDraw() const { return last_; }

 signals:
  /// Comes during a paint.
  void drawn(const meander::render::DrawingReport& report);
  void lost();

 protected:
  void initializeGL() override;
  void resizeGL(int width, int height) override;
  void paintGL() override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void releaseContext();
  void drawAtLeast(Quality quality);
  Quality quickQuality() const;
  Quality restingQuality() const;

  Dresser dress_;
  Stage stage_;
  QTimer restTimer_;
  QString graphicsCard_;
  int largestSide_ = 0;
  bool stale_ = true;
  Quality wanted_ = Quality::Draft;
  DrawCost last_;
  bool lastWasMoving_ = false;
  bool lost_ = false;
  double plainMilliseconds_ = 10;  ///< What a plain render takes, judged by the last ones.
};

}  // namespace meander::render
