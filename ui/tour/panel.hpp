#pragma once

#include <QFrame>
#include <QPushButton>

#include "ui/panels/widgets/controls.hpp"
#include "ui/tour/page_view.hpp"

namespace meander::tour {

/// The column beside the view: the list of steps, the page, and the way on and back.
class Panel : public QFrame {
 public:
  /// `leave` may destroy this, so it is called from the event loop.
  Panel(Tour& tour, const QObject& commands, const std::function<void()>& leave);

  QSize sizeHint() const override;

 protected:
  void changeEvent(QEvent* event) override;

 private:
  QWidget* header(const std::function<void()>& leave);
  QWidget* footer(const std::function<void()>& leave);
  void refresh();
  QString nextTitle() const;

  Tour& tour_;
  Choice* steps_;
  QWidget* progress_;
  Segments* source_ = nullptr;
  PageView* page_;
  QPushButton* back_;
  QPushButton* replay_;
  QPushButton* finish_;  ///< At the end of the route.
  QPushButton* next_;
};

}  // namespace meander::tour
