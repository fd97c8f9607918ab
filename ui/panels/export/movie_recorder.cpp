#include "ui/panels/export/movie_recorder.hpp"

#include <QPointer>

#include "ui/panels/state/compose_scene.hpp"

namespace meander {
namespace {

/// Drawn, but not yet written.
constexpr int kMostWaitingFrames = 2;
constexpr std::size_t kMostIterationFrames = 128;
/// The fields of a large grid are kept for fewer iterations, so that together they stay within this.
constexpr std::size_t kMostIterationBytes = std::size_t{2} << 30;

/// The potential at each iteration; of a long solve, at every second, fourth, … one, and the last.
std::vector<std::shared_ptr<const FieldSnapshot>> iterationsOf(OpenFile& openFile, const FrameRequest& request,
                                                               const Progress& progress) {
  std::vector<std::shared_ptr<const FieldSnapshot>> fields;
  int stride = 1;
  Monitor monitor = monitorOf(progress);
  monitor.onIteration = [&](const Case&, const SolverState& state, LiveSolve& problem) {
    const bool full = fields.size() >= 4 && fields.size() % 2 == 0 &&
                      fields.size() * fields[0]->size() * sizeof(float) >= kMostIterationBytes;
    if (full || fields.size() == kMostIterationFrames) {
      for (std::size_t k = 0; k < fields.size() / 2; ++k) fields[k] = fields[2 * k];
      fields.resize(fields.size() / 2);
      stride *= 2;
    }
    if (state.finished || state.iterations % stride == 0) fields.push_back(problem.snapshot(Field::Potential));
  };
  openFile.replay(request, monitor);
  return fields;
}

}  // namespace

MovieRecorder::MovieRecorder(Workspace& workspace, render::FigureRenderer& renderer, MoviePlan plan)
    : workspace_(workspace),
      renderer_(renderer),
      plan_(std::move(plan)),
      writer_(plan_.path, plan_.framesPerSecond),
      startFrame_(workspace.document.frame()) {
  timer_.setInterval(5);
  connect(&timer_, &QTimer::timeout, this, &MovieRecorder::step);
  workspace.document.setPaused(false);
  if (plan_.subject == MoviePlan::Subject::Solve) {
    collectIterations();
    return;
  }
  const bool orbit = plan_.subject == MoviePlan::Subject::Orbit;
  total_ = orbit ? plan_.orbitFrames : static_cast<int>(workspace.document.frameCount().value_or(1));
  if (orbit && plan_.camera.span == 0) plan_.camera = render::fittedForOrbit(plan_.camera, workspace.presenter.scene());
  timer_.start();
}

MovieRecorder::~MovieRecorder() { workspace_.document.setFrame(startFrame_); }

void MovieRecorder::collectIterations() {
  const QPointer self(this);
  const auto task = [self](OpenFile& openFile, const FrameRequest& request, const JobContext& context) {
    context.post([self, fields = iterationsOf(openFile, request, context)] {
      if (!self) return;
      if (fields.empty()) return self->end(tr("This result has no path, so there is no solve to record."));
      self->iterations_ = fields;
      self->total_ = static_cast<int>(fields.size());
      self->timer_.start();
    });
  };
  workspace_.document.runTask(task, [self](const QString& message) {
    if (self) self->end(message);
  });
}

std::optional<render::Scene> MovieRecorder::nextScene() {
  if (plan_.subject == MoviePlan::Subject::Trajectory) workspace_.document.setFrame(done_);
  if (!workspace_.presenter.settled()) return std::nullopt;
  if (plan_.subject == MoviePlan::Subject::Trajectory && workspace_.document.failure()) {
    throw InputError(workspace_.document.failure()->text);
  }
  render::Scene scene = workspace_.presenter.scene();
  scene.overlays.highlighted.reset();
  if (plan_.subject == MoviePlan::Subject::Solve) {
    ViewOptions viewOptions = workspace_.viewOptions();
    if (std::exchange(viewOptions.field, "potential") != "potential") {
      scene.colouring = continuousColouring(viewOptions.field, viewOptions.fieldStyle(), unitStatistics(),
                                            workspace_.presenter.parts().phase());
    }
    scene.field = iterations_[done_];
  }
  return scene;
}

void MovieRecorder::step() {
  try {
    if (!drawing_) {
      if (done_ - written_ >= kMostWaitingFrames) return;
      const auto scene = nextScene();
      if (!scene) return;
      const double degrees = plan_.subject == MoviePlan::Subject::Orbit ? 360.0 * done_ / total_ : 0;
      drawing_.emplace(renderer_, *scene, render::orbited(plan_.camera, degrees), plan_.options);
    }
    if (!drawing_->advance()) return;
  } catch (const Error& error) {
    return end(QString::fromUtf8(error.what()));
  }
  const QImage frame = drawing_->image();
  drawing_.reset();
  emit recorded(frame, ++done_, total_);
  if (done_ == total_) timer_.stop();
  write(frame, done_ == total_);
}

void MovieRecorder::write(const QImage& frame, bool isLast) {
  const auto job = [this, frame, isLast](const JobContext& context) {
    if (std::exchange(writerFailed_, true)) return;
    writer_.add(frame, context);
    if (isLast) writer_.finish(context);
    writerFailed_ = false;
    context.post([this] {
      if (++written_ == total_) end({});
    });
  };
  encoder_.append(0, job, [this](const QString& failure) { end(failure); });
}

void MovieRecorder::end(const QString& failure) {
  timer_.stop();
  emit ended(failure);
}

}  // namespace meander
