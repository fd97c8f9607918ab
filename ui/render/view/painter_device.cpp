#include "ui/render/view/painter_device.hpp"

#include <vtkBrush.h>
#include <vtkDataArray.h>
#include <vtkMatrix3x3.h>
#include <vtkObjectFactory.h>
#include <vtkPen.h>
#include <vtkStdString.h>
#include <vtkTextProperty.h>

#include <QFontMetricsF>

#include "ui/render/view/legend.hpp"

namespace meander::render {
namespace {

QColor fromVtk(const vtkColor4ub& colour) { return {colour[0], colour[1], colour[2], colour[3]}; }

QTransform fromVtk(vtkMatrix3x3& matrix) {
  const double* m = matrix.GetData();
  return {m[0], m[3], m[1], m[4], m[2], m[5]};
}

}  // namespace

vtkStandardNewMacro(PainterDevice);

void PainterDevice::attach(QPainter& painter, const QSize& size) {
  painter_ = &painter;
  this->Geometry[0] = size.width();
  this->Geometry[1] = size.height();
}

QPolygonF PainterDevice::mapped(const float* points, int count) const {
  QPolygonF polygon(count);
  for (std::ptrdiff_t index = 0; index < count; ++index) {
    const QPointF point = matrices_.back().map(QPointF(points[2 * index], points[2 * index + 1]));
    // Half a pixel in, so that lines at VTK's whole coordinates are crisp.
    polygon[index] = {point.x() + 0.5, this->Geometry[1] - point.y() - 0.5};
  }
  return polygon;
}

QPen PainterDevice::currentPen() const {
  if (Pen->GetLineType() == vtkPen::NO_PEN) return Qt::NoPen;
  const Qt::PenStyle style = Pen->GetLineType() == vtkPen::SOLID_LINE ? Qt::SolidLine : Qt::DashLine;
  return {fromVtk(Pen->GetColorObject()), Pen->GetWidth(), style, Qt::RoundCap, Qt::RoundJoin};
}

void PainterDevice::DrawPoly(float* points, int count, unsigned char* /*colours*/, int /*components*/) {
  painter_->setPen(currentPen());
  painter_->drawPolyline(mapped(points, count));
}

void PainterDevice::DrawLines(float* points, int count, unsigned char* /*colours*/, int /*components*/) {
  painter_->setPen(currentPen());
  painter_->drawLines(mapped(points, count));
}

void PainterDevice::DrawPoints(float* points, int count, unsigned char* colours, int components) {
  DrawMarkers(VTK_MARKER_CIRCLE, false, points, count, colours, components);
}

void PainterDevice::DrawMarkers(int shape, bool /*highlight*/, float* points, int count, unsigned char* /*colours*/,
                                int /*components*/) {
  const double half = Pen->GetWidth() / 2;
  const QColor colour = fromVtk(Pen->GetColorObject());
  painter_->setPen(shape == VTK_MARKER_CROSS ? QPen(colour, 1.7, Qt::SolidLine, Qt::RoundCap) : Qt::NoPen);
  painter_->setBrush(colour);
  for (const QPointF& point : mapped(points, count)) {
    if (shape != VTK_MARKER_CROSS) {
      painter_->drawEllipse(point, half, half);
      continue;
    }
    for (const QPointF& arm : {QPointF(half, half), QPointF(half, -half)}) painter_->drawLine(point - arm, point + arm);
  }
}

void PainterDevice::DrawMarkers(int shape, bool highlight, vtkDataArray* points, vtkUnsignedCharArray* /*colours*/,
                                std::uintptr_t /*cache*/) {
  std::vector<float> values;
  for (vtkIdType index = 0; index < points->GetNumberOfTuples(); ++index) {
    const double* point = points->GetTuple(index);
    if (std::isfinite(point[0] + point[1]))
      values.insert(values.end(), {static_cast<float>(point[0]), static_cast<float>(point[1])});
  }
  DrawMarkers(shape, highlight, values.data(), static_cast<int>(values.size() / 2), nullptr, 0);
}

void PainterDevice::DrawQuad(float* points, int count) {
  painter_->setPen(Qt::NoPen);
  painter_->setBrush(fromVtk(Brush->GetColorObject()));
  for (std::ptrdiff_t first = 0; first + 4 <= count; first += 4) painter_->drawPolygon(mapped(points + 2 * first, 4));
}

QFont PainterDevice::currentFont() const {
  QFont font = annotationFont(TextProp->GetBold() != 0);
  font.setPixelSize(TextProp->GetFontSize());
  return font;
}

QRectF PainterDevice::textBox(const QString& text) const {
  if (text.isEmpty()) return {};
  const QFontMetricsF metrics(currentFont());
  const QSizeF size(metrics.horizontalAdvance(text), metrics.height());
  // VTK counts both justifications 0, 1, 2: from the left, and from the bottom.
  return {QPointF(-size.width() * TextProp->GetJustification() / 2,
                  size.height() * (TextProp->GetVerticalJustification() / 2.0 - 1)),
          size};
}

void PainterDevice::DrawString(float* point, const vtkStdString& text) {
  const QString words = QString::fromStdString(text);
  const auto [red, green, blue] =
      tripleCast<float>(Vec3{TextProp->GetColor()[0], TextProp->GetColor()[1], TextProp->GetColor()[2]});
  painter_->save();
  painter_->translate(mapped(point, 1).front());
  painter_->rotate(-TextProp->GetOrientation());
  painter_->setFont(currentFont());
  painter_->setPen(QColor::fromRgbF(red, green, blue));
  painter_->drawText(textBox(words), Qt::AlignCenter | Qt::TextDontClip, words);
  painter_->restore();
}

void PainterDevice::ComputeJustifiedStringBounds(const char* text, float bounds[4]) {
  const QRectF box = QTransform().rotate(-TextProp->GetOrientation()).mapRect(textBox(QString::fromUtf8(text)));
  std::ranges::transform(std::array{box.left(), -box.bottom(), box.width(), box.height()}, bounds,
                         [](double value) { return static_cast<float>(value); });
}

void PainterDevice::ComputeStringBounds(const vtkStdString& text, float bounds[4]) {
  ComputeJustifiedStringBounds(text.c_str(), bounds);
  bounds[0] = bounds[1] = 0;
}

void PainterDevice::SetMatrix(vtkMatrix3x3* matrix) { matrices_.back() = fromVtk(*matrix); }

void PainterDevice::MultiplyMatrix(vtkMatrix3x3* matrix) { matrices_.back() = fromVtk(*matrix) * matrices_.back(); }

void PainterDevice::GetMatrix(vtkMatrix3x3* matrix) {
  const QTransform& m = matrices_.back();
  matrix->DeepCopy(std::array{m.m11(), m.m21(), m.dx(), m.m12(), m.m22(), m.dy(), 0.0, 0.0, 1.0}.data());
}

void PainterDevice::SetClipping(int* box) {
  painter_->setClipRect(box[0], this->Geometry[1] - box[1] - box[3], box[2], box[3]);
}

}  // namespace meander::render
