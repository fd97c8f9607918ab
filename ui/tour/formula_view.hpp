#pragma once

#include <QWidget>

#include "ui/tour/markup.hpp"
#include "ui/tour/typesetting.hpp"

namespace meander::tour {

/// A typeset formula, shrunk to fit, whose terms answer to the pointer and to the space bar.
class FormulaView : public QWidget {
  Q_OBJECT

 public:
  FormulaView();

  void display(const QString& tex, TermColour colourOf, const QString& litTerm);
  /// Where a term is drawn in this widget; empty if it has none of that name.
  QRectF areaOf(const QString& term) const;

 signals:
  /// Empty once the pointer has left it.
  void pointed(const QString& term);
  void clicked(const QString& term);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QTransform placement() const;
  QString termAt(const QPointF& point) const;

  QString tex_;
  Typeset formula_;
  TermColour colourOf_;
  QString lit_;
};

}  // namespace meander::tour
