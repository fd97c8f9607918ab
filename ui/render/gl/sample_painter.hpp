#pragma once

#include "ui/render/gl/brick_order.hpp"
#include "ui/render/gl/pore_painter.hpp"

namespace meander::render {

/// Draws any pores, then the atoms and bonds, brick by brick from the front. Of a large sample it first asks the depth
/// buffer which bricks are hidden by those drawn so far, and skips them. Make, use and destroy it with its GL context
/// current.
class SamplePainter {
 public:
  explicit SamplePainter(vtkOpenGLRenderWindow& window);
  SamplePainter(const SamplePainter&) = delete;
  SamplePainter& operator=(const SamplePainter&) = delete;
  ~SamplePainter();

  /// Returns how many atoms were sent to be drawn. Throws DeviceError.
  std::int64_t paint(const Drawing& drawing);
  const FieldPath& fieldPath() const { return buffers_.field.path(); }

 private:
  std::int64_t paintAtoms(const Drawing& drawing, const std::vector<PlacedBrick>& placed);
  /// Only the nearest atom at each pixel shows, so that a thick solid hides no more than a thin one: as a veil of that
  /// `opacity` over what lies behind it, and more solid where that is only the background.
  std::int64_t paintGhost(const Drawing& drawing, const std::vector<PlacedBrick>& placed, double opacity);
  void paintHost(const Drawing& drawing, const QSize& viewport);
  std::vector<PlacedBrick> unhidden(const Drawing& drawing, std::span<const PlacedBrick> bricks);
  void drawSprites(SampleShaders::Program program, const Drawing& drawing, std::span<const PlacedBrick> bricks);

  vtkOpenGLRenderWindow& window_;
  SampleShaders shaders_;
  SampleBuffers buffers_;
  std::optional<SampleBuffers> hostBuffers_;
  PorePainter pores_;
  GLuint vertexArray_ = 0;
  std::array<GLuint, 256> queries_{};
  double largestPoint_ = 1;
};

}  // namespace meander::render
