#pragma once

#include <vtkSmartPointer.h>

#include <QImage>

#include "ui/render/view/gl_context.hpp"

class vtkGenericOpenGLRenderWindow;
class vtkRenderWindow;

namespace meander::render {

/// A VTK window on a GL context of its own, with nothing on screen. It needs no display on Qt's `offscreen` platform.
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
  std::unique_ptr<GlContext> context_;
  vtkSmartPointer<vtkGenericOpenGLRenderWindow> window_;
};

}  // namespace meander::render
