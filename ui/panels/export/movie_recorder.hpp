#pragma once

#include "ui/panels/state/workspace.hpp"
#include "ui/render/view/figure.hpp"
#include "ui/render/view/movie_writer.hpp"

namespace meander {

struct MoviePlan {
  enum class Subject { Trajectory, Orbit, Solve };

  Subject subject = Subject::Orbit;
  QString path;
  int framesPerSecond = 15;
  int orbitFrames = 90;
  render::Camera camera;
  render::FigureOptions options;
};

/// Records a movie: it draws one tile in each turn of the event loop, and writes on a thread of its own. Destroying it
/// abandons the movie.
class MovieRecorder : public QObject {
  Q_OBJECT

 public:
  /// Throws WriteError.
  MovieRecorder(Workspace& workspace, render::FigureRenderer& renderer, MoviePlan plan);
  ~MovieRecorder() override;

  const render::MovieFormat& format() const { return writer_.format(); }

 signals:
  void recorded(const QImage& frame, int done, int total);
  /// `failure` is empty if the movie is whole.
  void ended(const QString& failure);

 private:
  void collectIterations();
  void step();
  void write(const QImage& frame, bool isLast);
  /// Empty while the next frame's scene is not ready.
  std::optional<render::Scene> nextScene();
  void end(const QString& failure);

  Workspace& workspace_;
  render::FigureRenderer& renderer_;
  MoviePlan plan_;
  render::MovieWriter writer_;
  std::size_t startFrame_;
  std::vector<std::shared_ptr<const FieldSnapshot>> iterations_;
  std::optional<render::FigureJob> drawing_;
  int done_ = 0;  ///< Frames drawn.
  int written_ = 0;
  bool writerFailed_ = false;  ///< The encoder thread's alone. No frame may follow one that was not written.
  int total_ = 0;
  QTimer timer_;
  JobRunner encoder_;  ///< Last, so that its thread has left the writer before that goes.
};

}  // namespace meander
