#pragma once

#include "ui/panels/export/export_dialog.hpp"
#include "ui/panels/export/figure_form.hpp"

namespace meander {

/// Saves or copies a figure, or records a movie. The preview is the same drawing at a smaller size.
class FigureDialog : public ExportDialog {
 public:
  FigureDialog(QWidget* parent, Workspace& space, const render::Camera& camera, bool movie);

  /// A figure that takes longer than this is finished while the user goes on working.
  static constexpr std::chrono::milliseconds kLongExport{500};

 protected:
  QString problem() const override;
  QImage drawPreview() override;
  void copy() override;
  void save(const QString& path) override;
  void done(int result) override;

 private:
  render::Scene figureScene() const;
  /// Draws the figure at its full size, a tile in each turn of the event loop, and then hands it to `deliver`.
  void startDrawing(std::function<void(const QImage&)> deliver);
  void drawNextTile();
  void freeWindow();
  void record(const QString& path);

  render::Camera camera_;
  render::FigureRenderer renderer_;
  std::optional<render::Scene> previewed_;
  FigureForm* choices_;
  std::optional<render::FigureJob> drawing_;
  std::function<void(const QImage&)> deliver_;
  QTimer tileTimer_;
  QTimer longExportTimer_;
  std::unique_ptr<MovieRecorder> recorder_;
};

}  // namespace meander
