#include "ui/render/view/canvas.hpp"

#include <vtkRenderWindow.h>
#include <vtkRenderWindowInteractor.h>

#include <QElapsedTimer>
#include <QOpenGLContext>
#include <QOpenGLFunctions>

#include "ui/render/view/opengl_support.hpp"

namespace meander::render {
namespace {

// In milliseconds.
constexpr double kQuickRender = 25;
constexpr double kBearableRender = 700;
constexpr int kRest = 250;

/// A fine render's time over a plain one's.
constexpr double kFineCost = 3;

}  // namespace

Canvas::Canvas(Dresser dress, QWidget* parent)
    : QVTKOpenGLNativeWidget(parent), dress_(std::move(dress)), stage_(*renderWindow()) {
  setFormat(wantedSurfaceFormat());
  // The view takes the mouse and the keys itself.
  setAttribute(Qt::WA_TransparentForMouseEvents);
  setFocusPolicy(Qt::NoFocus);
  renderWindow()->GetInteractor()->SetInteractorStyle(nullptr);
  restTimer_.setSingleShot(true);
  connect(&restTimer_, &QTimer::timeout, this, [this] { drawAtLeast(restingQuality()); });
}

Canvas::~Canvas() {
  if (context() != nullptr) context()->disconnect(this);
  makeCurrent();
  cleanupContext();
}

void Canvas::redraw() {
  stale_ = true;
  restTimer_.stop();
  update();
}

void Canvas::refine() { drawAtLeast(Quality::Fine); }

void Canvas::drawAtLeast(Quality quality) {
  if (last_.quality >= quality && !lastWasMoving_ && !stale_) return;
  wanted_ = quality;
  redraw();
}

Quality Canvas::quickQuality() const {
  if (plainMilliseconds_ > kQuickRender) return Quality::Draft;
  return kFineCost * plainMilliseconds_ > kQuickRender / 2 ? Quality::Plain : Quality::Fine;
}

Quality Canvas::restingQuality() const {
  return kFineCost * plainMilliseconds_ > kBearableRender ? Quality::Plain : Quality::Fine;
}

void Canvas::initializeGL() {
  if (lost_) return;
  // Connected before VTK's own slots, which free buffers without making the context current.
  connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::releaseContext, Qt::DirectConnection);
  QVTKOpenGLNativeWidget::initializeGL();
  QOpenGLFunctions* gl = context()->functions();
  graphicsCard_ = QString::fromUtf8(reinterpret_cast<const char*>(gl->glGetString(GL_RENDERER)));
  gl->glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largestSide_);
}

void Canvas::releaseContext() {
  if (std::exchange(lost_, true)) return;
  makeCurrent();
  cleanupContext();
  Q_EMIT lost();
}

void Canvas::resizeGL(int /*width*/, int /*height*/) { stale_ = true; }

void Canvas::paintGL() {
  if (lost_) return;
  if (!std::exchange(stale_, false)) {
    QVTKOpenGLNativeWidget::paintGL();
    return;
  }
  const Quality quality = std::max(std::exchange(wanted_, Quality::Draft), quickQuality());
  // VTK's widget scales its picture down to the screen's pixels, which at exactly twice the size averages four.
  const bool doubles =
      quality == Quality::Fine && 2 * devicePixelRatioF() * std::max(width(), height()) <= largestSide_;
  setCustomDevicePixelRatio(devicePixelRatioF() * (doubles ? 2 : 1));
  updateSize();

  QElapsedTimer clock;
  clock.start();
  const bool moving = lastWasMoving_ = quality < restingQuality();
  dress_(stage_, quality, moving);
  QVTKOpenGLNativeWidget::paintGL();
  context()->functions()->glFinish();
  last_ = {quality, static_cast<double>(clock.nsecsElapsed()) * 1e-6, stage_.report().atomsDrawn};
  // A moving frame leaves some work out, so it can show only that the estimate is too low.
  const double plain = last_.milliseconds / (doubles ? kFineCost : 1);
  if (quality != Quality::Draft) plainMilliseconds_ = moving ? std::max(plain, plainMilliseconds_) : plain;
  if (moving) restTimer_.start(kRest);
  Q_EMIT drawn(stage_.report());
}

void Canvas::paintEvent(QPaintEvent* event) {
  if (lost_) return;
  QVTKOpenGLNativeWidget::paintEvent(event);
  if (context() != nullptr && !context()->isValid()) releaseContext();
}

}  // namespace meander::render
