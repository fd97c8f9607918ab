#pragma once

#include "ui/panels/export/movie_recorder.hpp"
#include "ui/panels/widgets/form.hpp"

namespace meander {

/// The choices of the figure dialog. Size and background are remembered.
class FigureForm : public Form {
 public:
  FigureForm(bool movie, bool hasTrajectory, std::function<void()> changed);

  bool isMovie() const { return movie_; }
  render::FigureOptions options() const;
  /// Without its path and camera.
  MoviePlan moviePlan() const;
  /// Why nothing of this size can be drawn; else empty.
  QString problem() const;
  void remember() const;

 private:
  void addSize();
  void addMovie(bool hasTrajectory);
  void addWholeNumber(const QString& name, const QString& label, int& value, int low, int high);
  void edited();

  bool movie_;
  std::function<void()> changed_;
  QSizeF pixels_;  ///< Not rounded, so that millimetres keep the digits that were typed.
  bool inMillimetres_;
  double dotsPerInch_;
  int background_;
  double textScale_;
  MoviePlan plan_;
};

}  // namespace meander
