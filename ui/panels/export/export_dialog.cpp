#include "ui/panels/export/export_dialog.hpp"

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

ExportDialog::ExportDialog(QWidget* parent, Workspace& space, QString subject, QString suggestedName)
    : QDialog(parent),
      workspace(space),
      preview(*new FigurePreview),
      subject_(std::move(subject)),
      suggestedName_(std::move(suggestedName)),
      notices_(new NoticeList),
      progress_(new QProgressBar) {
  setObjectName(subject_.toLower() + "Dialog");
  setAttribute(Qt::WA_DeleteOnClose);
  progress_->setObjectName("exportProgress");
  progress_->setTextVisible(false);
  progress_->hide();
  previewTimer_.setSingleShot(true);
  previewTimer_.setInterval(30);
  connect(&previewTimer_, &QTimer::timeout, this, &ExportDialog::updatePreview);
}

void ExportDialog::layOut(ExportForm* form, bool canCopy) {
  form_ = form;
  form_->setFixedWidth(fontMetrics().horizontalAdvance('0') * 40);
  auto* buttons = new QHBoxLayout;
  const auto addButton = [&](const QString& name, const QString& title, const std::function<void()>& action) {
    auto* button = new QPushButton(title);
    button->setObjectName(name + subject_);
    connect(button, &QPushButton::clicked, this, [this, action] { attempt(action); });
    buttons->addWidget(button);
    return button;
  };
  addButton("cancel", tr("Cancel"), [this] { reject(); });
  if (canCopy) starters_ << addButton("copy", tr("Copy"), [this] { copy(); });
  starters_ << addButton("save", tr("Save…"), [this] { askForPath(); });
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
  layout->addWidget(&preview, 1);
  layout->addLayout(side);
  starters_.back()->setFocus();
  resize(sizeHint().boundedTo(screen()->availableSize() * 0.9));
}

void ExportDialog::schedulePreview() {
  if (!previewTimer_.isActive()) previewTimer_.start();
}

void ExportDialog::resizeEvent(QResizeEvent*) { previewTimer_.start(); }

void ExportDialog::done(int result) {
  if (result == Accepted) form_->remember();
  previewTimer_.stop();
  QDialog::done(result);
}

void ExportDialog::updatePreview() {
  if (working_) return;
  const QString obstacle = problem();
  showProblem(obstacle);
  for (QPushButton* button : std::as_const(starters_)) button->setEnabled(obstacle.isEmpty());
  if (obstacle.isEmpty()) attempt([this] { preview.display(drawPreview()); });
}

void ExportDialog::askForPath() {
  askToSave(this, windowTitle(), suggestedName_, form_->filters(), [this](const QString& path) {
    attempt([&] {
      workspace.refuseToOverwriteInput(path.toStdString());
      save(path);
    });
  });
}

void ExportDialog::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    fail(qs(error.what()));
  }
}

void ExportDialog::writeInBackground(const QString& path, std::function<void()> writer) {
  showProgress(0, 0);
  const auto job = [this, path, writer = std::move(writer)](const JobContext& context) {
    writer();
    context.post([this, path] { finish(tr("Saved %1").arg(path)); });
  };
  writer_.replace(0, job, [this](const QString& failure) { fail(failure); });
}

void ExportDialog::showProgress(int done, int total) {
  setWorking(true);
  progress_->setRange(0, total);
  progress_->setValue(done);
}

void ExportDialog::finish(const QString& message) {
  emit workspace.announced(message);
  accept();
}

void ExportDialog::fail(const QString& problem) {
  setWorking(false);
  showProblem(problem);
}

void ExportDialog::setWorking(bool working) {
  working_ = working;
  form_->setEnabled(!working);
  for (QPushButton* button : std::as_const(starters_)) button->setEnabled(!working);
  progress_->setVisible(working);
}

void ExportDialog::showProblem(const QString& problem) {
  notices_->display(problem.isEmpty() ? QList<Message>() : QList<Message>{{Message::Level::Error, problem}});
}

}  // namespace meander
