#pragma once

#include <QPointer>
#include <QTimer>
#include <QWidget>

namespace meander::tour {

/// A frame round one of the window's controls, which follows it about.
class Spotlight : public QWidget {
 public:
  explicit Spotlight(QWidget& window);

  /// Unfolds its section and scrolls to it. Null puts the light out.
  void aimAt(QWidget* control);
  QWidget* target() const { return target_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void follow();

  QPointer<QWidget> target_;
  bool scrolled_ = false;
  QTimer timer_;
};

/// The widget of that object name; for a number with a slider, or for one of a row of buttons, the whole control.
QWidget* findControl(const QWidget& window, const QString& name);

}  // namespace meander::tour
