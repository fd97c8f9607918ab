#include "ui/render/view/offscreen_window.hpp"

#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkUnsignedCharArray.h>

#include "core/model/errors.hpp"
#include "ui/render/view/opengl_support.hpp"

namespace meander::render {

OffscreenWindow::OffscreenWindow() {
  if (const QString shortfall = openGlShortfall(); !shortfall.isEmpty()) throw DeviceError(shortfall.toStdString());
  context_.setFormat(wantedSurfaceFormat());
  surface_.setFormat(wantedSurfaceFormat());
  surface_.create();
  if (!context_.create() || !makeCurrent()) throw DeviceError("The graphics driver gave no OpenGL context to draw in.");

  window_ = vtkSmartPointer<vtkGenericOpenGLRenderWindow>::New();
  window_->SetOpenGLSymbolLoader(
      [](void* context, const char* name) { return static_cast<QOpenGLContext*>(context)->getProcAddress(name); },
      &context_);
  window_->SetOwnContext(0);
  window_->SetIsCurrent(true);
  window_->SetReadyForRendering(true);
  window_->SetFrameBlitModeToNoBlit();
  window_->SwapBuffersOff();
}

OffscreenWindow::~OffscreenWindow() {
  if (!makeCurrent()) context_.doneCurrent();
  window_->Finalize();
  window_ = nullptr;
  context_.doneCurrent();
}

vtkRenderWindow& OffscreenWindow::window() const { return *window_; }

bool OffscreenWindow::makeCurrent() { return context_.makeCurrent(&surface_); }

QImage OffscreenWindow::render(const QSize& size) {
  window_->SetSize(size.width(), size.height());
  window_->Render();
  QImage image(size, QImage::Format_RGBA8888_Premultiplied);
  const vtkNew<vtkUnsignedCharArray> pixels;
  pixels->SetNumberOfComponents(4);
  pixels->SetArray(image.bits(), image.sizeInBytes(), 1);
  window_->GetRGBACharPixelData(0, 0, size.width() - 1, size.height() - 1, 0, pixels, 0);
  return image.transformed(QTransform::fromScale(1, -1));
}

}  // namespace meander::render
