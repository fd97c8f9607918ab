#include "ui/panels/study/comparison.hpp"

#include <QPainter>
#include <QScopedValueRollback>
#include <QVBoxLayout>

#include "core/model/units.hpp"
#include "ui/render/scene/projection.hpp"
#include "ui/render/view/figure.hpp"

namespace meander {
namespace {

/// At one scale, a sample that is smaller than the other by more than this would be a speck.
constexpr double kGreatestSizeRatio = 8;

void shareRange(render::Colouring& first, render::Colouring& second) {
  using enum render::Colouring::Kind;
  if (first.kind != Continuous || second.kind != Continuous) return;
  first.low = second.low = std::min(first.low, second.low);
  first.high = second.high = std::max(first.high, second.high);
}

void shareRanges(render::Scene& first, render::Scene& second) {
  // The planes through an image are coloured already.
  if (!first.slices && !second.slices) shareRange(first.colouring, second.colouring);
  for (render::Scene* scene : {&first, &second}) {
    if (auto& tubes = scene->overlays.tubeColouring) {
      tubes->low = scene->colouring.low;
      tubes->high = scene->colouring.high;
    }
  }
  if (first.overlays.bondCurrents && second.overlays.bondCurrents)
    shareRange(first.overlays.currentColouring, second.overlays.currentColouring);
}

/// Its target is the sample's middle, and its span the sample's size.
render::Camera outlineOf(const render::Scene& scene) {
  return render::definiteCamera(scene, {.parallel = true}, {100, 100});
}

/// The length in `to` that is drawn as long as one of the lengths of `from`.
double lengthRatio(const render::Scene& from, const render::Scene& to) {
  const auto angstromInFrom = angstromInUnit(from.style.lengthUnit.toStdString());
  const auto angstromInTo = angstromInUnit(to.style.lengthUnit.toStdString());
  const double ofUnits = angstromInFrom && angstromInTo ? *angstromInTo / *angstromInFrom : 1;
  const double ofSizes = outlineOf(to).span / outlineOf(from).span;
  return std::max(ofSizes / ofUnits, ofUnits / ofSizes) > kGreatestSizeRatio ? ofSizes : ofUnits;
}

}  // namespace

Comparison::Side::Side(int id, std::shared_ptr<Backend> backend)
    : sample(id), workspace(std::move(backend)), follower(workspace.document, [] { return true; }) {
  workspace.document.setSolvesAllFrames(false);
  workspace.editor.setRecording(false);
}

Comparison::Comparison(Study& study, render::SceneView& mainView) : study_(study), mainView_(mainView) {
  setObjectName("comparison");
  (new QVBoxLayout(this))->setContentsMargins({});
  hide();
  connect(&study.workspace, &Workspace::changed, this, &Comparison::followStudy);
  connect(&study.workspace.editor, &Editor::changed, this, &Comparison::followLook);
  connect(&mainView, &render::SceneView::viewChanged, this, [this] {
    if (view_ != nullptr) shareCamera(mainView_, *view_);
  });
}

Comparison::~Comparison() {
  if (side_) side_->workspace.presenter.disconnect();
  delete std::exchange(view_, nullptr);
}

void Comparison::followStudy() {
  const Study::Sample* sample = study_.ownsWorkspace() ? study_.beside() : nullptr;
  if (sample == nullptr && side_) {
    delete std::exchange(view_, nullptr);
    side_.reset();
    hide();
    mainView_.setLeastFit({});
    emit sceneChanged();
    study_.workspace.tellPanels();
  }
  if (sample == nullptr) return;
  if (!side_ || side_->sample != sample->id) open(*sample);
  Document& document = side_->workspace.document;
  if (document.isOpen()) document.setSettings(sample->saved.settings);
  view_->setBackend(document.backend());
  followLook();
}

void Comparison::open(const Study::Sample& sample) {
  side_.reset();
  side_ = std::make_unique<Side>(sample.id, study_.workspace.document.backend());
  side_->follower.setFollowing(following_);
  Workspace& workspace = side_->workspace;
  if (view_ == nullptr) makeView();
  connect(&workspace.presenter, &Presenter::changed, this, &Comparison::sceneChanged);
  connect(&workspace, &Workspace::changed, &study_.workspace, &Workspace::tellPanels);
  connect(&workspace, &Workspace::failed, &study_.workspace, &Workspace::failed);
  connect(&workspace, &Workspace::openFailed, this, [this](const Opening&, const OpenFailure& failure) {
    study_.showBeside(nullptr);
    emit study_.workspace.failed(failure.message);
  });
  connect(&workspace.document, &Document::reloaded, this,
          [this] { study_.setFrame(side_->sample, side_->workspace.document.frame()); });
  for (const auto read : {&Document::opened, &Document::reloaded}) {
    connect(&workspace.document, read, this,
            [this] { emit filesRead(side_->sample, side_->workspace.document.source().openFile->stamp()); });
  }
  connect(&study_.workspace.document, &Document::cancelled, &workspace.document, &Document::cancel);

  Project saved = sample.saved;
  saved.view = viewStateToJson({.shown = study_.workspace.document.shown(),
                                .viewOptions = study_.workspace.viewOptions(),
                                .label = viewStateFromJson(sample.saved.view).label});
  workspace.open({.path = saved.dataFile, .startFrame = nearestFrame(saved.frame), .sample = saved});
  emit sceneChanged();
}

void Comparison::makeView() {
  view_ = new render::SceneView;
  view_->setObjectName("secondView");
  view_->setAccessibleName(tr("View of the second sample"));
  layout()->addWidget(view_);
  show();
  connect(view_, &render::SceneView::cameraChanged, this, [this] { shareCamera(*view_, mainView_); });
  // Queued: a camera that the user has moved here must reach the main view first.
  connect(
      view_, &render::SceneView::viewChanged, view_, [this] { shareCamera(mainView_, *view_); }, Qt::QueuedConnection);
  connect(view_, &render::SceneView::sliceDragged, &mainView_, &render::SceneView::sliceDragged);
  connect(view_, &render::SceneView::handleDragged, &mainView_, &render::SceneView::handleDragged);
}

void Comparison::followLook() {
  if (!side_ || !side_->workspace.document.isOpen() || !study_.ownsWorkspace()) return;
  Workspace& workspace = side_->workspace;
  ViewOptions look = study_.workspace.viewOptions();
  look.cropBox = false;  // Its handles would crop the other sample.
  if (const render::Scene& main = study_.workspace.presenter.scene();
      main.slices && look.field == kImageField && main.colouring.kind == render::Colouring::Kind::Continuous) {
    FieldStyle& style = look.editableFieldStyle();
    style.range = FieldStyle::Range::Fixed;
    style.low = main.colouring.low;
    style.high = main.colouring.high;
  }
  if (look != workspace.viewOptions()) workspace.editor.editViewOptions({}, [&](ViewOptions& next) { next = look; });
  workspace.document.setShown(study_.workspace.document.shown());
}

void Comparison::showBeside(render::Scene& mainScene) {
  if (!side_) return;
  render::Scene scene = side_->workspace.presenter.scene();
  scene.style.background = mainScene.style.background;
  // A view falls back on another field where its sample lacks the chosen one.
  const auto fieldOf = [](const Workspace& workspace) { return workspace.presenter.parts().viewOptions.field; };
  if (fieldOf(side_->workspace) == fieldOf(study_.workspace)) shareRanges(mainScene, scene);
  view_->setScene(std::move(scene));
}

void Comparison::shareCamera(render::SceneView& from, render::SceneView& to) {
  if (sharing_) return;
  const QScopedValueRollback once(sharing_, true);
  if (!from.scene().geometry || !to.scene().geometry) return;
  const double ratio = lengthRatio(from.scene(), to.scene());
  render::Camera camera = from.camera();
  if (camera.span > 0) {
    camera.target = outlineOf(to.scene()).target + (camera.target - outlineOf(from.scene()).target) * ratio;
    camera.span *= ratio;
  }
  // Rounding on the way there and back must not stop a glide.
  render::Camera present = to.camera();
  if (norm(present.target - camera.target) + std::abs(present.span - camera.span) <= 1e-9 * camera.span) {
    present.target = camera.target;
    present.span = camera.span;
  }
  if (present != camera) to.setCamera(camera);

  // Always from the main view's side, so that the same views give the same digits.
  const double toSecond = lengthRatio(mainView_.scene(), view_->scene());
  const int legendWidth = std::max(from.ownLegendWidth(), to.ownLegendWidth());
  const double span = std::max(mainView_.fittedSpan(legendWidth), view_->fittedSpan(legendWidth) / toSecond);
  mainView_.setLeastFit({span, legendWidth});
  view_->setLeastFit({span * toSecond, legendWidth});
}

QImage Comparison::figure() const {
  if (view_ == nullptr || !view_->scene().geometry || !mainView_.scene().geometry)
    throw InputError("two samples must be in view");
  // A span covers the shorter side. With room to spare for any legend, that is the height in both halves.
  const int high = std::clamp(3 * mainView_.height(), 900, 2400);
  const QSizeF area = mainView_.sampleRect().size();
  const QSize half(qRound(high * (std::clamp(area.width() / area.height(), 1.0, 1.6) + 0.35)), high);
  QImage both(2 * half.width(), high, QImage::Format_RGB32);
  render::FigureRenderer renderer;
  QPainter painter(&both);
  for (const render::SceneView* view : {&mainView_, view_}) {
    const QImage image = renderer.render(view->scene(), view->drawnCamera(), {.size = half});
    painter.drawImage(QRect({view == view_ ? half.width() : 0, 0}, half), image);
  }
  return both;
}

void Comparison::reload() {
  if (side_)
    side_->workspace.document.reload(Reload::Afresh,
                                     [this](const QString& message) { emit study_.workspace.failed(message); });
}

void Comparison::setFollowing(bool following) {
  following_ = following;
  if (side_) side_->follower.setFollowing(following);
}

}  // namespace meander
