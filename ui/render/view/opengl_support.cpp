#include "ui/render/view/opengl_support.hpp"

#include <QVTKOpenGLNativeWidget.h>

#include <QCoreApplication>
#include <QOpenGLContext>

namespace meander::render {

QSurfaceFormat wantedSurfaceFormat() {
  QSurfaceFormat format = QVTKOpenGLNativeWidget::defaultFormat();
  format.setAlphaBufferSize(0);
  // Without this, Qt cannot tell that a driver's reset has taken the context.
  format.setOption(QSurfaceFormat::ResetNotification);
  return format;
}

void prepareOpenGl() {
  QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
  QSurfaceFormat::setDefaultFormat(wantedSurfaceFormat());
}

QString openGlShortfall() {
  QOpenGLContext trial;
  trial.setFormat(wantedSurfaceFormat());
  const bool made = trial.create();
  const QSurfaceFormat got = trial.format();
  if (made && !trial.isOpenGLES() && got.version() >= std::pair(3, 2)) return {};
  const QString found = made ? QStringLiteral("only OpenGL%1 %2.%3")
                                   .arg(trial.isOpenGLES() ? " ES" : "")
                                   .arg(got.majorVersion())
                                   .arg(got.minorVersion())
                             : QStringLiteral("no OpenGL");
  return QStringLiteral(
             "Drawing the sample needs OpenGL 3.2, and this display offers %1. Update the graphics driver, or install "
             "Mesa and set LIBGL_ALWAYS_SOFTWARE=1. The numbers do not need it.")
      .arg(found);
}

}  // namespace meander::render
