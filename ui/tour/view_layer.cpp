#include "ui/tour/view_layer.hpp"

#include <QEvent>

#include "ui/panels/main_window.hpp"
#include "ui/render/scene/navigation.hpp"
#include "ui/render/view/scene_view.hpp"
#include "ui/tour/sketch.hpp"

namespace meander::tour {

ViewLayer::ViewLayer(MainWindow& window, double tempo) : QWidget(&window.view()), window_(window) {
  render::SceneView& view = window.view();
  setObjectName("tourMarks");
  setAttribute(Qt::WA_TransparentForMouseEvents);
  resize(view.size());
  show();
  view.installEventFilter(this);
  window.setSceneFilter([this, &view](render::Scene& scene) {
    if (frozenCamera_) {
      scene = view.scene();
    } else if (scene.geometry) {
      for (const auto& change : picture_.changes) change(scene);
    }
  });
  connect(&window.workspace().presenter, &Presenter::firstScene, this, [this, &view] {
    replaced_ = true;
    if (frozenCamera_) view.setCamera(*frozenCamera_);
  });

  glide_.setDuration(qCeil(700 / tempo));
  glide_.setEasingCurve(QEasingCurve::InOutCubic);
  glide_.setKeyValues({{0, 0.0}, {1, 1.0}});
  connect(&view, &render::SceneView::cameraChanged, &glide_, &QAbstractAnimation::stop);
  connect(&glide_, &QVariantAnimation::valueChanged, this, [this, &view](const QVariant& value) {
    if (!moving()) return;
    const double share = value.toDouble();
    if (share >= 1 || !view.scene().geometry) return arriveAt(glideEnd_);
    const render::Camera end = render::definiteCamera(view.scene(), glideEnd_, view.sampleRect().size());
    view.setCamera(render::cameraBetween(glideStart_, end, share));
  });
}

ViewLayer::~ViewLayer() { window_.setSceneFilter({}); }

void ViewLayer::freeze() {
  glide_.stop();
  frozenCamera_ = window_.view().camera();
}

void ViewLayer::display(Picture picture) {
  picture_ = std::move(picture);
  frozenCamera_.reset();
  window_.showScene();
  update();
}

void ViewLayer::moveCamera(const render::Camera& camera) {
  render::SceneView& view = window_.view();
  glide_.stop();
  if (std::exchange(replaced_, false) || !view.scene().geometry || camera == view.camera()) return arriveAt(camera);
  glideStart_ = render::definiteCamera(view.scene(), view.camera(), view.sampleRect().size());
  glideEnd_ = camera;
  glide_.start();
}

void ViewLayer::arriveAt(const render::Camera& camera) {
  window_.view().setCamera(camera);
  // The tool bar shows the projection.
  QTimer::singleShot(0, &window_.workspace(), &Workspace::changed);
}

bool ViewLayer::eventFilter(QObject*, QEvent* event) {
  if (event->type() == QEvent::Resize) resize(parentWidget()->size());
  return false;
}

void ViewLayer::paintEvent(QPaintEvent*) {
  const render::SceneView& view = window_.view();
  if (!view.scene().geometry || !view.failure().isEmpty()) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setClipRect(view.sampleRect());
  const Sketch sketch(painter, view.scene(), view.camera(), view.sampleRect().size());
  for (const auto& mark : picture_.marks) mark(sketch);
}

}  // namespace meander::tour
