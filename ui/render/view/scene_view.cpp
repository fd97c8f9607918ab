#include "ui/render/view/scene_view.hpp"

#include "ui/render/scene/navigation.hpp"
#include "ui/render/scene/picking.hpp"
#include "ui/render/view/canvas.hpp"
#include "ui/render/view/legend.hpp"
#include "ui/render/view/markings.hpp"
#include "ui/render/view/opengl_support.hpp"
#include "ui/render/view/scene_view_parts.hpp"

namespace meander::render {
namespace {

constexpr int kMostLossesInARow = 3;

/// Lies over the canvas, for what is painted flat.
class FlatLayer : public QWidget {
 public:
  FlatLayer(std::function<void(QPainter&)> paint, QWidget* parent) : QWidget(parent), paint_(std::move(paint)) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paint_(painter);
  }

 private:
  std::function<void(QPainter&)> paint_;
};

}  // namespace

SceneView::SceneView(QWidget* parent) : QWidget(parent), parts_(std::make_unique<Parts>()) {
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setMinimumSize(320, 240);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setAccessibleName(tr("View of the sample"));
  parts_->overlay = new FlatLayer([this](QPainter& painter) { paintFlatLayer(painter); }, this);
  parts_->occlusionPoll = new QTimer(this);
  connect(parts_->occlusionPoll, &QTimer::timeout, this, [this] {
    if (!parts_->occlusion.ready()) return;
    parts_->occlusionPoll->stop();
    redraw();
  });

  parts_->flight.setDuration(450);
  parts_->flight.setEasingCurve(QEasingCurve::InOutCubic);
  parts_->flight.setKeyValues({{0, 0.0}, {1, 1.0}});
  connect(&parts_->flight, &QVariantAnimation::valueChanged, this, [this](const QVariant& value) {
    if (parts_->flight.state() != QAbstractAnimation::Running) return;
    const double share = value.toDouble();
    parts_->camera = share < 1 ? cameraBetween(parts_->flightStart, parts_->flightEnd, share) : parts_->flightEnd;
    redraw();
    Q_EMIT cameraChanged();
  });

  parts_->failure = openGlShortfall();
  if (parts_->failure.isEmpty()) {
    replaceCanvas();
  } else {
    QTimer::singleShot(0, this, [this] { Q_EMIT failed(parts_->failure); });
  }
}

// The canvas calls back into the parts, so it goes first.
SceneView::~SceneView() { delete parts_->canvas; }

void SceneView::replaceCanvas() {
  delete std::exchange(parts_->canvas, nullptr);
  if (parts_->lossesInARow++ > kMostLossesInARow) {
    setFailure(tr("The graphics driver keeps losing its OpenGL context. Save the project and start again."));
    return;
  }
  const auto dress = [this](SceneRenderer& sceneRenderer, Quality quality, bool moving) {
    std::optional<Drawing> drawing;
    parts_->occlusion.update(parts_->scene, false);
    if (parts_->occlusion.stale()) parts_->occlusionPoll->start(20);
    if (parts_->scene.geometry) {
      drawing = {parts_->scene,
                 projection(),
                 sampleRect(),
                 parts_->occlusion.current(),
                 parts_->occlusion.stale(),
                 parts_->fieldSource,
                 moving,
                 quality == Quality::Draft};
    }
    sceneRenderer.set(std::move(drawing), parts_->scene.style.background);
  };
  parts_->canvas = new Canvas(dress, this);
  connect(parts_->canvas, &Canvas::lost, this, &SceneView::replaceCanvas, Qt::QueuedConnection);
  connect(parts_->canvas, &Canvas::drawn, this, [this](const DrawingReport& report) {
    parts_->lossesInARow = 0;
    setFailure(report.failure);
    // Listeners may change widgets, which must wait until this paint is over.
    if (std::exchange(parts_->fieldPath, report.fieldPath) != report.fieldPath) {
      QTimer::singleShot(0, this, &SceneView::fieldPathChanged);
    }
  });
  parts_->canvas->setGeometry(sampleRect());
  parts_->canvas->lower();
  parts_->canvas->show();
}

void SceneView::setFailure(const QString& reason) {
  if (std::exchange(parts_->failure, reason) == reason) return;
  QTimer::singleShot(0, this, [this, reason] {
    parts_->overlay->update();
    if (!reason.isEmpty()) Q_EMIT failed(reason);
  });
}

void SceneView::paintFlatLayer(QPainter& painter) const {
  const Scene& scene = parts_->scene;
  if (!parts_->failure.isEmpty()) {
    painter.fillRect(rect(), scene.style.background);
    painter.setPen(inkOn(scene.style.background));
    const int margin = std::max(24, (width() - 480) / 2);
    painter.drawText(rect().adjusted(margin, 0, -margin, 0), Qt::AlignCenter | Qt::TextWordWrap, parts_->failure);
    return;
  }
  if (!scene.geometry) return;
  const Projection view = projection();
  paintSampleMarks(painter, scene, view);
  if (scene.style.slice.enabled) SliceHandle(scene, view).paint(painter, parts_->sliceHovered);
  paintKnobs(painter, scene, view, parts_->hoveredHandle);
  const QRect column = rect().adjusted(sampleRect().width(), 0, 0, 0);
  painter.fillRect(column, scene.style.background);
  if (!column.isEmpty()) paintLegendColumn(painter, column, scene, view);
}

void SceneView::redraw() {
  parts_->overlay->update();
  if (parts_->canvas != nullptr) {
    parts_->canvas->setGeometry(sampleRect());
    parts_->canvas->redraw();
  }
  Q_EMIT viewChanged();
}

void SceneView::resizeEvent(QResizeEvent* /*event*/) {
  parts_->overlay->setGeometry(rect());
  redraw();
}

Projection SceneView::projection() const {
  return {parts_->scene, parts_->leastFit.span > 0 ? drawnCamera() : parts_->camera, sampleRect().size()};
}

Camera SceneView::drawnCamera() const {
  Camera drawn = definiteCamera(parts_->scene, parts_->camera, sampleRect().size());
  if (!(parts_->camera.span > 0)) drawn.span = std::max(drawn.span, parts_->leastFit.span);
  return drawn;
}

void SceneView::setLeastFit(const Fit& least) {
  if (std::exchange(parts_->leastFit, least) != least) redraw();
}

int SceneView::ownLegendWidth() const { return parts_->legendWidth; }

double SceneView::fittedSpan(int legendWidth) const {
  Camera fitted = parts_->camera;
  fitted.span = 0;
  return definiteCamera(parts_->scene, fitted, QSize(std::max(width() - legendWidth, 1), height())).span;
}

void SceneView::setScene(Scene scene) {
  if (scene == parts_->scene) return;
  parts_->scene = std::move(scene);
  parts_->legendWidth = static_cast<int>(legendColumnWidth(parts_->scene));
  redraw();
}

const Scene& SceneView::scene() const { return parts_->scene; }

void SceneView::setBackend(std::shared_ptr<Backend> backend) {
  if (backend == parts_->fieldSource.backend) return;
  parts_->fieldSource.backend = std::move(backend);
  redraw();
}

void SceneView::setUploadForced(bool forced) {
  parts_->fieldSource.uploadForced = forced;
  redraw();
}

FieldPath SceneView::fieldPath() const { return parts_->fieldPath; }

void SceneView::setCamera(const Camera& camera) {
  if (camera == parts_->camera) return;
  parts_->flight.stop();
  parts_->camera = camera;
  redraw();
}

const Camera& SceneView::camera() const { return parts_->camera; }

void SceneView::moveCamera(const Camera& camera) {
  parts_->flight.stop();
  setCamera(camera);
  Q_EMIT cameraChanged();
}

void SceneView::fit() {
  Camera fitted = parts_->camera;
  fitted.span = 0;
  moveCamera(fitted);
}

void SceneView::flyTo(const Vec3& target, double span) {
  const Scene& scene = parts_->scene;
  if (!scene.geometry) return;
  const Camera here = drawnCamera();
  Camera there = here;
  there.target = target;
  there.span = span > 0 ? span : 20 * atomSpacing(*scene.geometry);
  const Projection view(scene, there, sampleRect().size());
  there.direction = clearDirection(scene, view.target, view.distance - view.nearDepth, here.direction);
  glideTo(there);
}

void SceneView::glideTo(const Camera& camera) {
  parts_->flight.stop();
  parts_->flightStart = drawnCamera();
  parts_->flightEnd = camera;
  parts_->flight.start();
}

std::int32_t SceneView::atomAt(const QPointF& point) const {
  if (!parts_->scene.geometry || !QRectF(sampleRect()).contains(point)) return -1;
  const std::optional<Hit> hit = castRay(parts_->scene, projection().rayThrough(point));
  return hit ? hit->atom : -1;
}

QPointF SceneView::pointOf(const Vec3& position) const {
  return parts_->scene.geometry ? projection().pointOf(parts_->scene.geometry->toScene(position)) : QPointF();
}

QRect SceneView::sampleRect() const {
  return {0, 0, std::max(width() - std::max(parts_->legendWidth, parts_->leastFit.legendWidth), 1), height()};
}

std::optional<QPointF> SceneView::sliceHandle() const {
  if (!parts_->scene.geometry || !parts_->scene.style.slice.enabled) return std::nullopt;
  return SliceHandle(parts_->scene, projection()).knob();
}

std::optional<QPointF> SceneView::handlePoint(Handle handle) const {
  if (!parts_->scene.geometry) return std::nullopt;
  for (const Knob& knob : knobsOf(parts_->scene, projection())) {
    if (knob.handle == handle) return knob.point();
  }
  return std::nullopt;
}

QImage SceneView::picture() {
  if (parts_->canvas != nullptr) {
    const auto before = parts_->occlusion.current();
    parts_->occlusion.update(parts_->scene, true);
    if (parts_->occlusion.current() != before) parts_->canvas->redraw();
    parts_->canvas->refine();
  }
  return grab().toImage().convertToFormat(QImage::Format_RGB32);
}

QString SceneView::failure() const { return parts_->failure; }

QString SceneView::graphicsCard() const {
  return parts_->canvas != nullptr ? parts_->canvas->graphicsCard() : QString();
}

DrawCost SceneView::lastDraw() const { return parts_->canvas != nullptr ? parts_->canvas->lastDraw() : DrawCost(); }

}  // namespace meander::render
