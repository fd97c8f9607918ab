#pragma once

#include "ui/render/gl/sample_shaders.hpp"

class vtkOpenGLState;

namespace meander::render {

/// Draws the pores as a body: their surface, and a lid wherever the cell's faces or the slice cut them. Make, use and
/// destroy it with its GL context current.
class PorePainter {
 public:
  PorePainter(vtkOpenGLRenderWindow& window, SampleShaders& shaders);
  PorePainter(const PorePainter&) = delete;
  PorePainter& operator=(const PorePainter&) = delete;
  ~PorePainter();

  /// The shaders must have been prepared for the drawing. Throws DeviceError.
  void paint(const Drawing& drawing);

 private:
  struct SurfaceBuffers {
    GlArray vertices{GL_R32F};
    GlArray corners{GL_R32UI};
  };

  void drawSurface(const Drawing& drawing);
  /// The faces that are turned to the eye: where they are open, or else where they are solid.
  void drawCuts(const Drawing& drawing, bool solid);

  vtkOpenGLRenderWindow& window_;
  SampleShaders& shaders_;
  std::shared_ptr<const PoreShape> shape_;  ///< What the buffers hold.
  SurfaceBuffers exact_;
  SurfaceBuffers draft_;
  GLuint vertexArray_ = 0;
};

/// What is drawn next lies over the picture with that opacity.
void blendGhost(vtkOpenGLState& state, double opacity);

}  // namespace meander::render
