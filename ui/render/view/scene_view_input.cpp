#include <QApplication>
#include <QKeyEvent>
#include <QMouseEvent>

#include "ui/render/scene/navigation.hpp"
#include "ui/render/scene/picking.hpp"
#include "ui/render/view/scene_view_parts.hpp"

namespace meander::render {
namespace {

/// For one notch of the wheel or one key press.
constexpr double kZoomStep = 1.2;
/// The drag that an arrow key stands for, in points.
constexpr double kKeyDrag = 25;

}  // namespace

void SceneView::mousePressEvent(QMouseEvent* event) {
  if (!parts_->scene.geometry || parts_->drag) return;
  parts_->drag = {.start = event->position(), .last = event->position()};
  if (event->button() != Qt::LeftButton) return;
  parts_->drag->knob = knobUnder(parts_->scene, projection(), event->position());
  if (parts_->drag->knob || !parts_->scene.style.slice.enabled) return;
  if (const SliceHandle handle(parts_->scene, projection()); handle.isUnder(event->position()))
    parts_->drag->slice = handle;
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
  Scene& scene = parts_->scene;
  if (!scene.geometry) return;
  const QPointF point = event->position();
  if (event->buttons() == Qt::NoButton) parts_->drag.reset();
  if (!parts_->drag) {
    const std::optional<Knob> knob = knobUnder(scene, projection(), point);
    const std::optional<Handle> handle = knob ? std::optional(knob->handle) : std::nullopt;
    const bool onSlice = !knob && scene.style.slice.enabled && SliceHandle(scene, projection()).isUnder(point);
    if (parts_->sliceHovered == onSlice && parts_->hoveredHandle == handle) return;
    parts_->sliceHovered = onSlice;
    parts_->hoveredHandle = handle;
    setCursor(onSlice || knob ? Qt::SizeAllCursor : Qt::ArrowCursor);
    parts_->overlay->update();
    return;
  }

  Parts::Drag& drag = *parts_->drag;
  drag.moved = drag.moved || (point - drag.start).manhattanLength() >= QApplication::startDragDistance() / 2.0;
  if (!drag.moved) return;
  const QPointF step = point - std::exchange(drag.last, point);
  if (drag.knob) {
    Q_EMIT handleDragged(drag.knob->handle, drag.knob->fractionAfter(point - drag.start), false);
  } else if (drag.slice) {
    scene.style.slice.offset = drag.slice->offsetAfter(point - drag.start);
    redraw();
    Q_EMIT sliceDragged(Slice(scene.style.slice), false);
  } else if (event->buttons() == Qt::LeftButton && !event->modifiers().testFlag(Qt::ShiftModifier)) {
    moveCamera(turnedByDrag(scene, drawnCamera(), sampleRect().size(), step));
  } else {
    moveCamera(pannedByDrag(scene, drawnCamera(), sampleRect().size(), step));
  }
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
  if (!parts_->drag || event->buttons() != Qt::NoButton) return;
  const Parts::Drag drag = *std::exchange(parts_->drag, std::nullopt);
  if (drag.moved) {
    if (drag.slice) Q_EMIT sliceDragged(Slice(parts_->scene.style.slice), true);
    if (drag.knob) Q_EMIT handleDragged(drag.knob->handle, drag.knob->fractionAfter(drag.last - drag.start), true);
  } else if (event->button() == Qt::LeftButton && !drag.slice && !drag.knob) {
    Q_EMIT atomClicked(atomAt(event->position()), event->modifiers());
  }
}

void SceneView::mouseDoubleClickEvent(QMouseEvent* event) {
  const Scene& scene = parts_->scene;
  if (!scene.geometry || event->button() != Qt::LeftButton) return;
  if (const std::optional<Hit> hit = castRay(scene, projection().rayThrough(event->position()))) {
    Camera centred = drawnCamera();
    centred.target = scene.geometry->toFile(hit->centre);
    glideTo(centred);
  }
}

void SceneView::wheelEvent(QWheelEvent* event) {
  if (!parts_->scene.geometry) return;
  const double factor = std::pow(kZoomStep, event->angleDelta().y() / 120.0);
  moveCamera(zoomedAt(parts_->scene, drawnCamera(), sampleRect().size(), event->position(), factor));
}

void SceneView::keyPressEvent(QKeyEvent* event) {
  const Scene& scene = parts_->scene;
  const int key = event->key();
  const QSizeF picture = sampleRect().size();
  const QPointF arrow(int{key == Qt::Key_Right} - int{key == Qt::Key_Left},
                      int{key == Qt::Key_Down} - int{key == Qt::Key_Up});
  const int zoom = int{key == Qt::Key_Plus || key == Qt::Key_Equal} - int{key == Qt::Key_Minus};
  if (scene.geometry && !arrow.isNull()) {
    const auto gesture = event->modifiers().testFlag(Qt::ShiftModifier) ? pannedByDrag : turnedByDrag;
    moveCamera(gesture(scene, drawnCamera(), picture, arrow * kKeyDrag));
  } else if (scene.geometry && zoom != 0) {
    moveCamera(zoomedAt(scene, drawnCamera(), picture, QRectF(sampleRect()).center(), std::pow(kZoomStep, zoom)));
  } else if (key == Qt::Key_Home) {
    fit();
  } else {
    QWidget::keyPressEvent(event);
  }
}

}  // namespace meander::render
