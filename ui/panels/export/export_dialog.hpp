#pragma once

#include <QDialog>
#include <QProgressBar>

#include "ui/panels/export/export_form.hpp"
#include "ui/panels/state/workspace.hpp"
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

/// A preview beside a form, with Cancel, Copy and Save. It deletes itself when it closes.
class ExportDialog : public QDialog {
  Q_OBJECT

 protected:
  /// `subject`, such as "Figure", goes into the object names of the dialog and its buttons.
  ExportDialog(QWidget* parent, Workspace& space, QString subject, QString suggestedName);
  /// Call it once, from the constructor.
  void layOut(ExportForm* form, bool canCopy);

  /// Why nothing can be exported now; else empty.
  virtual QString problem() const { return form_->problem(); }
  /// These three may throw Error, which is then shown.
  virtual QImage drawPreview() = 0;
  virtual void copy() = 0;
  virtual void save(const QString& path) = 0;

  bool isWorking() const { return working_; }
  void schedulePreview();
  /// Runs `writer` on a thread of its own, and then finishes or fails.
  void writeInBackground(const QString& path, std::function<void()> writer);
  /// Locks the form, and shows how much is done; a `total` of 0 says only that work goes on.
  void showProgress(int done, int total);
  /// Tells the window, and closes.
  void finish(const QString& message);
  /// Stays open, so that the user can try something else.
  void fail(const QString& problem);

  void resizeEvent(QResizeEvent* event) override;
  void done(int result) override;

  Workspace& workspace;
  FigurePreview& preview;

 private:
  void updatePreview();
  void askForPath();
  void attempt(const std::function<void()>& action);
  void setWorking(bool working);
  void showProblem(const QString& problem);

  QString subject_;
  QString suggestedName_;
  ExportForm* form_ = nullptr;
  NoticeList* notices_;
  QProgressBar* progress_;
  QList<QPushButton*> starters_;
  QTimer previewTimer_;
  bool working_ = false;
  JobRunner writer_;
};

}  // namespace meander
