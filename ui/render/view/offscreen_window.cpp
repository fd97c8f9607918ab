#include "ui/render/view/offscreen_window.hpp"

#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkUnsignedCharArray.h>

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>

#include "core/model/errors.hpp"
#include "ui/render/view/opengl_support.hpp"

namespace meander::render {
namespace {

/// A context on the display that Qt uses.
class DisplayContext : public GlContext {
 public:
  DisplayContext() {
    if (const QString shortfall = openGlShortfall(); !shortfall.isEmpty()) throw DeviceError(shortfall.toStdString());
    context_.setFormat(wantedSurfaceFormat());
    surface_.setFormat(wantedSurfaceFormat());
    surface_.create();
    context_.create();
  }

  bool makeCurrent() override { return context_.makeCurrent(&surface_); }
  void doneCurrent() override { context_.doneCurrent(); }
  QFunctionPointer function(const char* name) const override { return context_.getProcAddress(name); }
  QString source() const override { return QGuiApplication::platformName(); }

 private:
  QOffscreenSurface surface_;
  QOpenGLContext context_;
};

}  // namespace

OffscreenWindow::OffscreenWindow()
    : context_(QGuiApplication::platformName() == "offscreen" ? headlessContext()
                                                              : std::make_unique<DisplayContext>()) {
  if (!context_ || !makeCurrent()) throw DeviceError("The graphics driver gave no OpenGL context to draw in.");

  window_ = vtkSmartPointer<vtkGenericOpenGLRenderWindow>::New();
  window_->SetOpenGLSymbolLoader(
      [](void* context, const char* name) { return static_cast<GlContext*>(context)->function(name); }, context_.get());
  window_->SetOwnContext(0);
  window_->SetIsCurrent(true);
  window_->SetReadyForRendering(true);
  window_->SetFrameBlitModeToNoBlit();
  window_->SwapBuffersOff();
}

OffscreenWindow::~OffscreenWindow() {
  if (!makeCurrent()) context_->doneCurrent();
  window_->Finalize();
  window_ = nullptr;
  context_->doneCurrent();
}

vtkRenderWindow& OffscreenWindow::window() const { return *window_; }

bool OffscreenWindow::makeCurrent() { return context_->makeCurrent(); }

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
