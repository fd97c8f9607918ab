#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>

#include <functional>

namespace meander {

/// Says above the view that something has failed, without standing in the way.
class Banner : public QFrame {
 public:
  Banner();

  /// With a `remedy`, a button of that title offers it.
  void display(const QString& message, const QString& remedyTitle = {}, std::function<void()> remedy = {});

 private:
  QLabel* message_;
  QPushButton* button_;
  std::function<void()> remedy_;
};

}  // namespace meander
