#pragma once

#include <QButtonGroup>
#include <QComboBox>
#include <QFrame>
#include <QLineEdit>
#include <QSlider>
#include <QToolButton>

#include <functional>
#include <optional>

#include "ui/document/pace.hpp"

/// Controls that report only what the user does, and can be told the true value at any time without disturbing them.
namespace meander {

/// Commits on Enter or on leaving; Escape takes the typing back.
class TextField : public QLineEdit {
 public:
  /// `commit` returns false to leave the text for the user to mend.
  explicit TextField(std::function<bool(const QString&)> commit);
  void display(const QString& text, const QString& placeholder = {});
  QSize sizeHint() const override { return {60, QLineEdit::sizeHint().height()}; }

 protected:
  void takeBack() { setText(shown_); }
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QString shown_;
};

/// An empty field means "no value", and shows the default in its place.
class NumberField : public TextField {
 public:
  explicit NumberField(std::function<void(std::optional<double>)> commit);
  void display(std::optional<double> value, const QString& placeholder = {});
  /// Fixes its width to that of a usual number.
  void keepNarrow();
};

/// The wheel scrolls the panel that it lies in, until it has the focus. Likewise the next.
class Choice : public QComboBox {
 public:
  Choice();
  /// Does nothing if these are the items already.
  void setItems(const QStringList& items);

 protected:
  void wheelEvent(QWheelEvent* event) override;
};

class Slider : public QSlider {
 public:
  explicit Slider(std::function<void(int, Pace)> moved);
  /// Not while the user holds it.
  void display(int position);
  /// Points at a share of the way along, or at nothing.
  void setMark(std::optional<double> share);
  std::optional<double> mark() const { return mark_; }

 protected:
  static constexpr int kHandleWidth = 14;  ///< As in the style sheet.

  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  std::optional<double> mark_;
};

/// A slider for a feel of the value, beside a field for its digits.
class NumberSlider : public QWidget {
 public:
  struct State {
    std::optional<double> value;
    double fallback = 0;  ///< What applies without a value.
    double low = 0;
    double high = 1;
    bool zeroIsDefault = false;  ///< Else a `fallback` of 0 means that there is none to show.
    std::optional<double> mark;  ///< A value to point out.
  };

  NumberSlider(const QString& name, const std::function<void(std::optional<double>, Pace)>& commit);
  void display(const State& state);

 private:
  State state_;
  Slider* slider_;
  NumberField* field_;
};

/// A row of buttons, one of them chosen.
class Segments : public QFrame {
 public:
  Segments(const QString& name, const QStringList& titles, std::function<void(int)> chosen);
  /// -1 chooses none.
  void display(int index);
  QAbstractButton* button(int index) const { return group_.button(index); }

 private:
  QButtonGroup group_;
};

QIcon swatchIcon(const QColor& colour);

/// A swatch that opens a colour dialog.
class ColourButton : public QToolButton {
 public:
  explicit ColourButton(std::function<void(const QColor&)> chosen);
  void display(const QColor& colour);

 private:
  QColor colour_;
};

QToolButton* iconButton(const QString& icon, const QString& title, const std::function<void()>& clicked);
/// The first widget takes what room the others leave, unless `even`.
QWidget* sideBySide(const QList<QWidget*>& widgets, bool even = false);

}  // namespace meander
