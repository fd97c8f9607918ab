#pragma once

#include <QVariantAnimation>
#include <QWidget>

#include "ui/tour/page_content.hpp"

namespace meander {
class MainWindow;
}

namespace meander::tour {

/// Puts a picture into the window's view: its changes into the scene, and its marks over it.
class ViewLayer : public QWidget {
 public:
  /// Glides run `tempo` times faster.
  ViewLayer(MainWindow& window, double tempo);
  ~ViewLayer() override;

  /// Keeps what is in view until the next `display`, so that the way from one page to the next does not flicker.
  void freeze();
  void display(Picture picture);
  /// Glides there, unless the sample in view has just been replaced.
  void moveCamera(const render::Camera& camera);
  bool moving() const { return glide_.state() == QAbstractAnimation::Running; }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void arriveAt(const render::Camera& camera);

  MainWindow& window_;
  Picture picture_;
  std::optional<render::Camera> frozenCamera_;
  bool replaced_ = false;
  QVariantAnimation glide_;
  render::Camera glideStart_;
  render::Camera glideEnd_;
};

}  // namespace meander::tour
