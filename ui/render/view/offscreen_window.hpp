#pragma once

#include <vtkSmartPointer.h>

#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>

class vtkGenericOpenGLRenderWindow;
class vtkRenderWindow;

namespace meander::render {

/// A VTK window on a GL context of its own, with nothing on screen.
class OffscreenWindow {
 public:
  /// Throws DeviceError.
  OffscreenWindow();
  ~OffscreenWindow();

  vtkRenderWindow& window() const;
  /// False once the context is lost.
  bool makeCurrent();
  /// Returns premultiplied colours.
  QImage render(const QSize& size);

 private:
  QOffscreenSurface surface_;
  QOpenGLContext context_;
  vtkSmartPointer<vtkGenericOpenGLRenderWindow> window_;
};

}  // namespace meander::render
