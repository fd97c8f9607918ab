#pragma once

#include <QString>

#include <memory>

namespace meander::render {

/// An OpenGL 3.2 context with nothing on screen. It serves the thread that made it.
class GlContext {
 public:
  virtual ~GlContext() = default;

  /// False once the context is lost.
  virtual bool makeCurrent() = 0;
  virtual void doneCurrent() = 0;
  /// OpenGL's function of that name, or null.
  virtual QFunctionPointer function(const char* name) const = 0;
  /// What gave the context, such as "EGL".
  virtual QString source() const = 0;
};

/// A context that needs no display: by EGL on a graphics card, by EGL in software, or by OSMesa, whichever works
/// first. Null if none does. It needs no QApplication, and must not be mixed with Qt's contexts.
std::unique_ptr<GlContext> headlessContext();

/// Such as "4.6.0 NVIDIA 570.86 on NVIDIA H100, through EGL".
QString describeDriver(GlContext& context);

}  // namespace meander::render
