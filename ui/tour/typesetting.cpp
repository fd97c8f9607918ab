#include "ui/tour/typesetting.hpp"

#include <QFontMetricsF>
#include <QTransform>

namespace meander::tour {
namespace {

// In ems.
constexpr double kMathAxis = 0.26;  // The height of a fraction's bar and of a minus sign.
constexpr double kRule = 0.055;
constexpr double kClearance = 0.16;
constexpr double kScriptSize = 0.7;

void place(Typeset& whole, const Typeset& part, const QPointF& origin) {
  for (const Typeset::Shape& shape : part.shapes)
    whole.shapes.push_back({shape.outline.translated(origin), shape.term});
  for (const Typeset::TermArea& term : part.terms) whole.terms.push_back({term.area.translated(origin), term.term});
  whole.width = std::max(whole.width, origin.x() + part.width);
  whole.ascent = std::max(whole.ascent, part.ascent - origin.y());
  whole.descent = std::max(whole.descent, part.descent + origin.y());
}

Typeset outlined(const QPainterPath& outline, double width) {
  return {width, -outline.boundingRect().top(), outline.boundingRect().bottom(), {{outline}}};
}

Typeset setGlyphs(const Math& math, double size) {
  constexpr int kDrawnSize = 100;  // Large, so that hinting does not bend the outlines.
  QFont font(QStringList{"STIX Two Text", "Nimbus Roman", "Liberation Serif", "Times New Roman", "DejaVu Serif"});
  font.setStyleHint(QFont::Serif);
  font.setPixelSize(kDrawnSize);
  font.setItalic(math.kind == Math::Kind::Letter);
  font.setBold(math.kind == Math::Kind::Bold);
  const double room = math.kind == Math::Kind::Operator ? 0.26 : math.kind == Math::Kind::Sum ? 0.08 : 0.02;
  QPainterPath outline;
  outline.addText(room * kDrawnSize, 0, font, math.text);
  const double scale = size / kDrawnSize;
  Typeset glyphs = outlined(QTransform::fromScale(scale, scale).map(outline),
                            QFontMetricsF(font).horizontalAdvance(math.text) * scale + 2 * room * size);
  glyphs.ascent = std::max(glyphs.ascent, 0.68 * size);
  glyphs.descent = std::max(glyphs.descent, 0.05 * size);
  return glyphs;
}

Typeset setFraction(const Typeset& above, const Typeset& below, double size) {
  const double width = std::max(above.width, below.width) + 0.4 * size;
  QPainterPath bar;
  bar.addRect(0.08 * size, -(kMathAxis + kRule / 2) * size, width - 0.16 * size, kRule * size);
  Typeset fraction = outlined(bar, width);
  const double lift = (kMathAxis + kClearance) * size + std::max(above.descent, 0.2 * size);
  place(fraction, above, {(width - above.width) / 2, -lift});
  place(fraction, below, {(width - below.width) / 2, (1.5 * kClearance - kMathAxis) * size + below.ascent});
  return fraction;
}

Typeset setRoot(const Typeset& inside, double size) {
  const double top = -inside.ascent - kClearance * size;
  QPainterPath sign({0.05 * size, 0.4 * top});
  sign.lineTo(0.17 * size, 0.5 * top);
  sign.lineTo(0.35 * size, inside.descent);
  sign.lineTo(0.6 * size, top);
  sign.lineTo(0.7 * size + inside.width, top);
  QPainterPathStroker pen;
  pen.setWidth(kRule * size);
  Typeset root = outlined(pen.createStroke(sign), 0.75 * size + inside.width);
  place(root, inside, {0.62 * size, 0});
  return root;
}

Typeset setScripts(const Math& math, double size) {
  Typeset whole = typeset(math.parts[0], size);
  const double left = whole.width;
  place(whole, typeset(math.parts[1], kScriptSize * size), {left, std::max(0.2 * size, whole.descent)});
  place(whole, typeset(math.parts[2], kScriptSize * size), {left, -0.42 * size});
  whole.width += 0.06 * size;
  return whole;
}

Typeset setTerm(const Math& math, double size) {
  Typeset term;
  place(term, typeset(math.parts[0], size), {0.1 * size, 0});
  term.width += 0.1 * size;
  for (Typeset::Shape& shape : term.shapes) shape.term = math.text;
  const QRectF area(0, -term.ascent, term.width, term.ascent + term.descent);
  term.terms.push_back({area.adjusted(0, -0.12 * size, 0, 0.1 * size), math.text});
  return term;
}

}  // namespace

Typeset typeset(const Math& math, double size) {
  switch (math.kind) {
    case Math::Kind::Row: {
      Typeset row;
      for (const Math& part : math.parts) place(row, typeset(part, size), {row.width, 0});
      return row;
    }
    case Math::Kind::Fraction:
      return setFraction(typeset(math.parts[0], size), typeset(math.parts[1], size), size);
    case Math::Kind::Root:
      return setRoot(typeset(math.parts[0], size), size);
    case Math::Kind::Scripts:
      return setScripts(math, size);
    case Math::Kind::Term:
      return setTerm(math, size);
    default:
      return setGlyphs(math, size);
  }
}

}  // namespace meander::tour
