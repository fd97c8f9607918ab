#pragma once

#include "ui/panels/export/export_form.hpp"
#include "ui/panels/export/movie_recorder.hpp"

namespace meander {

/// The choices for a figure or a movie. Its sides are in pixels.
class FigureForm : public ExportForm {
 public:
  FigureForm(bool movie, bool hasTrajectory, std::function<void()> changed);

  bool isMovie() const { return movie_; }
  render::FigureOptions options() const;
  /// Without its path and camera.
  MoviePlan moviePlan() const;

  QString problem() const override { return problemWithPixels(options().size); }
  QStringList filters() const override;
  void remember() const override;

 private:
  void addSize();
  void addMovie(bool hasTrajectory);

  bool movie_;
  int unit_;  ///< 0 for pixels, 1 for millimetres.
  double dotsPerInch_;
  int background_;
  double textScale_;
  int subject_ = 0;
  int format_ = 0;  ///< Of a movie: in `render::movieFormats`.
  MoviePlan plan_;
};

}  // namespace meander
