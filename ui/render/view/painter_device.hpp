#pragma once

#include <vtkContextDevice2D.h>

#include <QPainter>

namespace meander::render {

/// Lets VTK's charts draw through a QPainter, which gives them Qt's fonts and anti-aliasing at any scale and needs no
/// OpenGL. It draws what line, point and bar charts use: no images, textures or arcs. VTK's y runs upward.
class PainterDevice : public vtkContextDevice2D {
 public:
  vtkTypeMacro(PainterDevice, vtkContextDevice2D);  // NOLINT(bugprone-derived-method-shadowing-base-method)
  static PainterDevice* New();

  void attach(QPainter& painter, const QSize& size);

  void DrawPoly(float* points, int count, unsigned char* colours, int components) override;
  void DrawLines(float* points, int count, unsigned char* colours, int components) override;
  using vtkContextDevice2D::DrawPoints;
  void DrawPoints(float* points, int count, unsigned char* colours, int components) override;
  void DrawMarkers(int shape, bool highlight, float* points, int count, unsigned char* colours,
                   int components) override;
  void DrawMarkers(int shape, bool highlight, vtkDataArray* points, vtkUnsignedCharArray* colours,
                   std::uintptr_t cache) override;
  void DrawQuad(float* points, int count) override;
  void DrawString(float* point, const vtkStdString& text) override;
  void ComputeStringBounds(const vtkStdString& text, float bounds[4]) override;
  void ComputeJustifiedStringBounds(const char* text, float bounds[4]) override;
  void DrawMathTextString(float* point, const vtkStdString& text) override { DrawString(point, text); }

  void SetMatrix(vtkMatrix3x3* matrix) override;
  void GetMatrix(vtkMatrix3x3* matrix) override;
  void MultiplyMatrix(vtkMatrix3x3* matrix) override;
  void PushMatrix() override { matrices_.push_back(matrices_.back()); }
  void PopMatrix() override { matrices_.pop_back(); }
  void SetClipping(int* box) override;
  void EnableClipping(bool enable) override { painter_->setClipping(enable); }

  // The pen and the brush carry all of this too.
  void SetColor4(unsigned char* /*colour*/) override {}
  void SetPointSize(float /*size*/) override {}
  void SetLineWidth(float /*width*/) override {}
  void SetLineType(int /*type*/) override {}

  using vtkContextDevice2D::DrawPointSprites;
  void DrawPointSprites(vtkImageData*, float*, int, unsigned char*, int) override {}
  void DrawEllipseWedge(float, float, float, float, float, float, float, float) override {}
  void DrawEllipticArc(float, float, float, float, float, float) override {}
  void DrawImage(float*, float, vtkImageData*) override {}
  void DrawImage(const vtkRectf&, vtkImageData*) override {}
  void SetTexture(vtkImageData*, int) override {}

 private:
  QPolygonF mapped(const float* points, int count) const;
  QPen currentPen() const;
  QFont currentFont() const;
  /// Around the text's anchor, before it is turned.
  QRectF textBox(const QString& text) const;

  QPainter* painter_ = nullptr;
  std::vector<QTransform> matrices_{QTransform()};
};

}  // namespace meander::render
