#include "ui/panels/graphics_report.hpp"

#include <QGuiApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include "core/model/errors.hpp"
#include "ui/render/view/opengl_support.hpp"

namespace meander {
namespace {

QString tryInterop(QOpenGLFunctions& gl, Backend& backend) {
  GLuint buffer = 0;
  gl.glGenBuffers(1, &buffer);
  gl.glBindBuffer(GL_ARRAY_BUFFER, buffer);
  gl.glBufferData(GL_ARRAY_BUFFER, 4096, nullptr, GL_DYNAMIC_DRAW);
  QString outcome = "yes";
  try {
    backend.shareGlBuffer(buffer);
  } catch (const DeviceError& error) {
    outcome = QString("no, because %1").arg(QString::fromUtf8(error.what()));
  }
  gl.glDeleteBuffers(1, &buffer);
  return outcome;
}

}  // namespace

QString graphicsReport(Backend& backend) {
  const QString lines =
      QString("Qt: %1 on %2\n").arg(qVersion(), QGuiApplication::platformName()) + "OpenGL: %1\nInterop: %2\n";
  if (const QString shortfall = render::openGlShortfall(); !shortfall.isEmpty()) return lines.arg(shortfall, "no");
  QOffscreenSurface surface;
  surface.create();
  QOpenGLContext context;
  if (!context.create() || !context.makeCurrent(&surface)) return lines.arg("no context can be made current", "no");
  QOpenGLFunctions& gl = *context.functions();
  const auto text = [&gl](GLenum name) {
    return QString::fromUtf8(reinterpret_cast<const char*>(gl.glGetString(name)));
  };
  return lines.arg(text(GL_VERSION) + " on " + text(GL_RENDERER), tryInterop(gl, backend));
}

}  // namespace meander
