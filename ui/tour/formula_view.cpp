#include "ui/tour/formula_view.hpp"

#include <QMouseEvent>
#include <QPainter>

#include "ui/panels/widgets/theme.hpp"

namespace meander::tour {
namespace {

constexpr double kFormulaMargin = 6;

}  // namespace

FormulaView::FormulaView() {
  setObjectName("tourFormula");
  setMouseTracking(true);
  setFocusPolicy(Qt::TabFocus);
}

void FormulaView::display(const QString& tex, TermColour colourOf, const QString& litTerm) {
  if (std::exchange(tex_, tex) != tex) {
    const Math math = parseMath(tex);
    formula_ = typeset(math, 1.7 * fontInfo().pixelSize());
    setAccessibleName(spokenText(math));
    setFixedHeight(qCeil(formula_.ascent + formula_.descent + 2 * kFormulaMargin));
  }
  colourOf_ = std::move(colourOf);
  lit_ = litTerm;
  update();
}

QTransform FormulaView::placement() const {
  const double shrink = std::min(1.0, (width() - kFormulaMargin) / formula_.width);
  return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
      .scale(shrink, shrink)
      .translate(-formula_.width / 2, (formula_.ascent - formula_.descent) / 2);
}

QRectF FormulaView::areaOf(const QString& term) const {
  const auto found = std::ranges::find(formula_.terms, term, &Typeset::TermArea::term);
  return found == formula_.terms.end() ? QRectF() : placement().mapRect(found->area);
}

QString FormulaView::termAt(const QPointF& point) const {
  for (const auto& [area, term] : formula_.terms) {
    if (placement().mapRect(area).contains(point) && colourOf_(term).isValid()) return term;
  }
  return {};
}

void FormulaView::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(hasFocus() ? QPen(themeColour("accent")) : Qt::NoPen);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
  painter.setTransform(placement());
  painter.setPen(Qt::NoPen);
  for (const auto& [area, term] : formula_.terms) {
    QColor tint = colourOf_(term);
    if (!tint.isValid()) continue;
    tint.setAlpha(term == lit_ ? 70 : 18);
    painter.setBrush(tint);
    painter.drawRoundedRect(area, 4, 4);
  }
  for (const auto& [outline, term] : formula_.shapes) {
    const QColor colour = colourOf_(term);
    painter.fillPath(outline, colour.isValid() ? colour : palette().text().color());
  }
}

void FormulaView::mouseMoveEvent(QMouseEvent* event) {
  const QString term = termAt(event->position());
  setCursor(term.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
  emit pointed(term);
}

void FormulaView::mousePressEvent(QMouseEvent* event) { emit clicked(termAt(event->position())); }

void FormulaView::leaveEvent(QEvent*) { emit pointed({}); }

void FormulaView::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Space) return QWidget::keyPressEvent(event);
  QStringList terms;
  for (const auto& each : formula_.terms) terms << each.term;
  terms.removeDuplicates();
  emit clicked(terms.value(terms.indexOf(lit_) + 1));
}

}  // namespace meander::tour
