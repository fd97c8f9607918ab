#pragma once

#include <QDialog>
#include <QProgressBar>

#include "ui/panels/export/figure_form.hpp"
#include "ui/panels/widgets/notice_list.hpp"

namespace meander {

/// Shows a picture as large as fits, on a chequerboard where it is transparent.
class FigurePreview : public QFrame {
 public:
  FigurePreview();
  void display(const QImage& image);
  const QImage& image() const { return image_; }
  /// The device pixels that a figure of this shape would cover.
  QSize roomFor(const QSize& figure) const;
  QSize sizeHint() const override { return {640, 490}; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QImage image_;
};

/// Saves or copies a figure, or records a movie. The preview is the same drawing at a smaller size.
class FigureDialog : public QDialog {
 public:
  FigureDialog(QWidget* parent, Workspace& workspace, const render::Camera& camera, bool movie);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void done(int result) override;

 private:
  render::Scene figureScene() const;
  /// Null, with a message shown, if it cannot be drawn.
  QImage draw(const QSize& size);
  void updatePreview();
  void copy();
  void askForPath();
  void save(const QString& path);
  void record(const QString& path);
  void setWorking(bool working);
  void showProblem(const QString& problem);

  Workspace& workspace_;
  render::Camera camera_;
  render::FigureRenderer renderer_;
  QTimer previewTimer_;
  std::optional<render::Scene> previewed_;
  FigurePreview* preview_;
  FigureForm* form_;
  NoticeList* notices_;
  QProgressBar* progress_;
  QList<QPushButton*> starters_;
  bool working_ = false;
  std::unique_ptr<MovieRecorder> recorder_;
  JobRunner writer_;
};

}  // namespace meander
