#include "ui/panels/export/figure_dialog.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <QPushButton>
#include <QScreen>

#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {
namespace {

constexpr int kPreviewMargin = 14;

}  // namespace

FigurePreview::FigurePreview() {
  setObjectName("preview");
  setAccessibleName(tr("Preview"));
  setMinimumSize(240, 180);
}

void FigurePreview::display(const QImage& image) {
  image_ = image;
  update();
}

QSize FigurePreview::roomFor(const QSize& figure) const {
  const QSize room = (size() - QSize(2 * kPreviewMargin, 2 * kPreviewMargin)) * devicePixelRatio();
  return figure.scaled(room, Qt::KeepAspectRatio).expandedTo({16, 16});
}

void FigurePreview::paintEvent(QPaintEvent* event) {
  QFrame::paintEvent(event);
  if (image_.isNull()) return;
  QRect place({}, roomFor(image_.size()) / devicePixelRatio());
  place.moveCenter(rect().center());
  QImage squares(2, 2, QImage::Format_RGB32);
  squares.fill(Qt::white);
  for (const int k : {0, 1}) squares.setPixel(k, k, qRgb(226, 228, 232));
  QPainter painter(this);
  painter.fillRect(place.adjusted(-1, -1, 1, 1), themeColour("outline"));
  painter.fillRect(place, squares.scaled(16, 16));
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawImage(place, image_);
}

FigureDialog::FigureDialog(QWidget* parent, Workspace& workspace, const render::Camera& camera, bool movie)
    : QDialog(parent),
      workspace_(workspace),
      camera_(camera),
      preview_(new FigurePreview),
      form_(new FigureForm(movie, workspace.document.frameCount() > 1, [this] { previewTimer_.start(); })),
      notices_(new NoticeList),
      progress_(new QProgressBar) {
  setObjectName("figureDialog");
  setWindowTitle(movie ? tr("Export Movie") : tr("Export Figure"));
  setAttribute(Qt::WA_DeleteOnClose);
  form_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 40);
  progress_->setTextVisible(false);
  progress_->hide();

  auto* buttons = new QHBoxLayout;
  const auto addButton = [&](const QString& name, const QString& title, void (FigureDialog::*action)()) {
    auto* button = new QPushButton(title);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, action);
    buttons->addWidget(button);
    return button;
  };
  addButton("cancelFigure", tr("Cancel"), &FigureDialog::reject);
  if (!movie) starters_ << addButton("copyFigure", tr("Copy"), &FigureDialog::copy);
  starters_ << addButton("saveFigure", tr("Save…"), &FigureDialog::askForPath);
  starters_.back()->setProperty("primary", true);
  starters_.back()->setDefault(true);

  auto* side = new QVBoxLayout;
  side->setSpacing(10);
  side->addWidget(form_);
  side->addWidget(notices_);
  side->addStretch();
  side->addWidget(progress_);
  side->addLayout(buttons);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(14, 14, 14, 14);
  layout->setSpacing(16);
  layout->addWidget(preview_, 1);
  layout->addLayout(side);
  starters_.back()->setFocus();
  resize(sizeHint().boundedTo(screen()->availableSize() * 0.9));

  previewTimer_.setSingleShot(true);
  previewTimer_.setInterval(30);
  connect(&previewTimer_, &QTimer::timeout, this, &FigureDialog::updatePreview);
  connect(&workspace, &Workspace::changed, this, [this] {
    if (previewed_ != figureScene() && !previewTimer_.isActive()) previewTimer_.start();
  });
}

void FigureDialog::resizeEvent(QResizeEvent*) { previewTimer_.start(); }

void FigureDialog::done(int result) {
  if (result == Accepted) form_->remember();
  recorder_.reset();
  QDialog::done(result);
}

render::Scene FigureDialog::figureScene() const {
  render::Scene scene = workspace_.presenter.scene();
  scene.overlays.highlighted.reset();
  return scene;
}

QImage FigureDialog::draw(const QSize& size) {
  render::FigureOptions options = form_->options();
  options.size = size;
  try {
    return renderer_.render(figureScene(), camera_, options);
  } catch (const Error& error) {
    showProblem(qs(error.what()));
    return {};
  }
}

void FigureDialog::updatePreview() {
  if (working_) return;
  const auto& solution = workspace_.presenter.parts().details.solution;
  const QString problem =
      solution && solution->preview
          ? tr("The view is a quick preview until the work is done. If it was stopped, close this and press F5.")
          : form_->problem();
  showProblem(problem);
  for (QPushButton* button : std::as_const(starters_)) button->setEnabled(problem.isEmpty());
  previewed_ = figureScene();
  if (problem.isEmpty()) preview_->display(draw(preview_->roomFor(form_->options().size)));
}

void FigureDialog::copy() {
  const QImage image = draw(form_->options().size);
  if (image.isNull()) return;
  QGuiApplication::clipboard()->setImage(image);
  emit workspace_.announced(tr("Copied the figure"));
  accept();
}

void FigureDialog::askForPath() {
  QStringList filters = imageFilters();
  if (form_->isMovie()) {
    filters.clear();
    for (const QString& suffix : render::MovieWriter::movieSuffixes())
      filters << QString("%1 (*.%2)").arg(suffix.toUpper(), suffix);
    filters << tr("Numbered PNG images (*.png)");
  }
  askToSave(this, windowTitle(), workspace_.suggestedName(workspace_.viewOptions().field), filters,
            [this](const QString& path) {
              try {
                workspace_.refuseToOverwriteInput(path.toStdString());
                form_->isMovie() ? record(path) : save(path);
              } catch (const Error& error) {
                showProblem(qs(error.what()));
              }
            });
}

void FigureDialog::save(const QString& path) {
  const QImage image = draw(form_->options().size);
  if (image.isNull()) return;
  setWorking(true);
  const auto job = [this, image, path](const JobContext& context) {
    render::writeImage(image, path);
    context.post([this, path] {
      emit workspace_.announced(tr("Saved %1").arg(path));
      accept();
    });
  };
  writer_.replace(0, job, [this](const QString& failure) {
    setWorking(false);
    showProblem(failure);
  });
}

void FigureDialog::record(const QString& path) {
  MoviePlan plan = form_->moviePlan();
  plan.path = path;
  plan.camera = camera_;
  recorder_ = std::make_unique<MovieRecorder>(workspace_, renderer_, plan);
  setWorking(true);
  connect(recorder_.get(), &MovieRecorder::recorded, this, [this](const QImage& frame, int done, int total) {
    preview_->display(frame);
    progress_->setRange(0, total);
    progress_->setValue(done);
  });
  const auto finish = [this, path](const QString& failure) {
    if (failure.isEmpty()) {
      emit workspace_.announced(tr("Saved %1").arg(path));
      return accept();
    }
    recorder_.reset();
    setWorking(false);
    showProblem(failure);
  };
  connect(recorder_.get(), &MovieRecorder::ended, this, finish, Qt::QueuedConnection);
}

void FigureDialog::setWorking(bool working) {
  working_ = working;
  form_->setEnabled(!working);
  for (QPushButton* button : std::as_const(starters_)) button->setEnabled(!working);
  progress_->setRange(0, 0);
  progress_->setVisible(working);
}

void FigureDialog::showProblem(const QString& problem) {
  notices_->display(problem.isEmpty() ? QList<Message>() : QList<Message>{{Message::Level::Error, problem}});
}

}  // namespace meander
