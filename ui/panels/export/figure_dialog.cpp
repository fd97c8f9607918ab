#include "ui/panels/export/figure_dialog.hpp"

#include <QClipboard>
#include <QGuiApplication>

#include "ui/panels/widgets/text.hpp"

namespace meander {

FigureDialog::FigureDialog(QWidget* parent, Workspace& space, const render::Camera& camera, bool movie)
    : ExportDialog(parent, space, "Figure", space.suggestedName(space.viewOptions().field)),
      camera_(camera),
      choices_(new FigureForm(movie, space.document.frameCount() > 1, [this] { schedulePreview(); })) {
  setWindowTitle(movie ? tr("Export Movie") : tr("Export Figure"));
  layOut(choices_, !movie);
  tileTimer_.setInterval(1);
  connect(&tileTimer_, &QTimer::timeout, this, &FigureDialog::drawNextTile);
  longExportTimer_.setSingleShot(true);
  connect(&longExportTimer_, &QTimer::timeout, this, &FigureDialog::freeWindow);
  connect(&space, &Workspace::changed, this, [this] {
    if (previewed_ != figureScene()) schedulePreview();
  });
}

void FigureDialog::done(int result) {
  tileTimer_.stop();
  recorder_.reset();
  ExportDialog::done(result);
}

render::Scene FigureDialog::figureScene() const {
  render::Scene scene = workspace.presenter.scene();
  scene.overlays.highlighted.reset();
  return scene;
}

QString FigureDialog::problem() const {
  const auto& solution = workspace.presenter.parts().details.solution;
  if (!solution || !solution->preview) return ExportDialog::problem();
  return tr("The view is a quick preview until the work is done. If it was stopped, close this and press F5.");
}

QImage FigureDialog::drawPreview() {
  render::FigureOptions options = choices_->options();
  options.size = preview.roomFor(options.size);
  previewed_ = figureScene();
  return renderer_.render(*previewed_, camera_, options);
}

void FigureDialog::copy() {
  startDrawing([this](const QImage& image) {
    QGuiApplication::clipboard()->setImage(image);
    finish(tr("Copied the figure"));
  });
}

void FigureDialog::save(const QString& path) {
  if (choices_->isMovie()) return record(path);
  startDrawing([this, path](const QImage& image) {
    writeInBackground(path, [image, path] { render::writeImage(image, path); });
  });
}

void FigureDialog::startDrawing(std::function<void(const QImage&)> deliver) {
  drawing_.emplace(renderer_, figureScene(), camera_, choices_->options());
  deliver_ = std::move(deliver);
  showProgress(0, drawing_->tileCount());
  tileTimer_.start();
  longExportTimer_.start(kLongExport);
}

void FigureDialog::freeWindow() {
  if (!isWorking() || !isVisible() || !isModal()) return;
  // Qt changes a window's modality only while it is hidden.
  const QRect place = geometry();
  hide();
  setWindowModality(Qt::NonModal);
  setGeometry(place);
  show();
}

void FigureDialog::drawNextTile() {
  try {
    const bool whole = drawing_->advance();
    showProgress(drawing_->tilesDrawn(), drawing_->tileCount());
    if (!whole) return;
    deliver_(drawing_->image());
  } catch (const Error& error) {
    fail(qs(error.what()));
  }
  tileTimer_.stop();
  drawing_.reset();
}

void FigureDialog::record(const QString& path) {
  MoviePlan plan = choices_->moviePlan();
  plan.path = path;
  plan.camera = camera_;
  recorder_ = std::make_unique<MovieRecorder>(workspace, renderer_, plan);
  showProgress(0, 0);
  connect(recorder_.get(), &MovieRecorder::recorded, this, [this](const QImage& frame, int done, int total) {
    preview.display(frame);
    showProgress(done, total);
  });
  const QString saved = tr("Saved %1 (%2)").arg(path, recorder_->format().title);
  const auto end = [this, saved](const QString& failure) {
    recorder_.reset();
    failure.isEmpty() ? finish(saved) : fail(failure);
  };
  connect(recorder_.get(), &MovieRecorder::ended, this, end, Qt::QueuedConnection);
}

}  // namespace meander
