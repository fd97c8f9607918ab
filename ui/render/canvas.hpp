#pragma once

#include <QVTKOpenGLNativeWidget.h>

#include <QTimer>

#include <functional>

#include "ui/render/stage.hpp"

namespace meander::render {

/// The OpenGL part of the view. It lives as long as one GL context: after `lost`, make a new one.
///
/// It draws two samples a pixel each way where that is quick; elsewhere one, and two once the picture has come to rest.
class Canvas : public QVTKOpenGLNativeWidget {
  Q_OBJECT

 public:
  /// `dress` sets the stage before each render.
  Canvas(std::function<void(Stage&)> dress, QWidget* parent);
  ~Canvas() override;

  void redraw();
  /// The next paint draws at full quality, whatever that takes.
  void refine();
  const QString& graphicsCard() const { return graphicsCard_; }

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

  std::function<void(Stage&)> dress_;
  Stage stage_;
  QTimer restTimer_;
  QString graphicsCard_;
  int largestSide_ = 0;
  bool stale_ = true;
  bool fineWanted_ = false;
  bool fineShown_ = false;
  bool lost_ = false;
  double fineMilliseconds_ = kInfinity;  ///< What the last fine render took, or by the last coarse one would take.
};

}  // namespace meander::render
