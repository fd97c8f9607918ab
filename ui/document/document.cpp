#include "ui/document/document.hpp"

#include <QThreadPool>

#include <algorithm>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "core/model/scan_values.hpp"

namespace meander {
namespace {

constexpr std::chrono::milliseconds kPollInterval{16};
/// How long a drag waits for a solve that is already showing its field.
constexpr qint64 kDragPatienceMs = 400;

/// glibc keeps freed memory for reuse, which after one fine voxel grid may be gigabytes.
void returnFreedMemory() {
#ifdef __GLIBC__
  QThreadPool::globalInstance()->start([] { ::malloc_trim(0); });
#endif
}

}  // namespace

Document::Document(std::shared_ptr<Backend> backend)
    : backends_(std::make_shared<BackendSwitch>(std::move(backend), std::bind_front(&Document::restartOnCpu, this))),
      runner_(std::bind_front(&BackendSwitch::fallBack, backends_)) {
  pollTimer_.setInterval(kPollInterval);
  connect(&pollTimer_, &QTimer::timeout, this, &Document::poll);
  connect(&runner_, &JobRunner::jobsChanged, this, [this] {
    if (!pollTimer_.isActive()) pollTimer_.start();
    busy() || dragging() ? idleTimer_.stop() : idleTimer_.start();
    emit changed();
  });
  idleTimer_.setSingleShot(true);
  idleTimer_.setInterval(kIdleBeforeReturningMemory);
  connect(&idleTimer_, &QTimer::timeout, this, returnFreedMemory);
}

void Document::setSettings(const Settings& settings, Pace pace) {
  if (settings == request_.settings && pace == pace_) return;
  if (settings != request_.settings) {
    const bool rereads = !settings.read.readsLike(request_.settings.read);
    // Across a cylinder there is no result.
    if (settings.scan.mask != request_.settings.scan.mask)
      request_.shown.axis = cylinderAxisOf(settings.scan.mask).value_or(request_.shown.axis);
    request_.settings = settings;
    runRows_ = {};
    if (rereads) frameCount_.reset();
    withdrawLabelRows();
    if (rereads) runner_.cancel(IndexLane);
    runner_.cancel(FramesLane);
  }
  restart(pace);
}

void Document::setFrame(std::size_t frame, Pace pace) {
  if (frame == request_.frame && pace == pace_) return;
  if (frame != request_.frame) {
    request_.frame = frame;
    withdrawLabelRows();
  }
  restart(pace);
}

void Document::setShown(Case which) {
  const Case before = shown();
  request_.shown = which;
  if (shown() == before) return;
  withdrawSolution();
  restart(Pace::Final);
}

void Document::setShownLabel(double label) {
  if (!structure_) request_.label = label;  // Its labels are not known yet.
  if (!shownLabel() || shownLabel() == label) return;
  request_.label = label;
  runRows_ = {};
  withdrawRows();
  runner_.cancel(FramesLane);
  restart(Pace::Final);
}

void Document::setOptionalResults(const OptionalResults& optionalResults) {
  if (optionalResults == optionalResults_) return;
  // Starting on the details would make a check or an export begin again.
  const bool newDetails = !std::exchange(optionalResults_, optionalResults).sameDetails(optionalResults);
  if ((structure_ && !structure_->fulfils(optionalResultsInForce())) ||
      (solution() && !solution()->fulfils(optionalResultsInForce()))) {
    startShown(false);
  } else if (newDetails && solution() && !behind_) {
    startDetails();
  }
}

OptionalResults Document::optionalResultsInForce() const {
  return dragging() && structure_ ? optionalResults_.duringDrag(structure_->positions.size()) : optionalResults_;
}

void Document::setSolvesAllFrames(bool solves) {
  solvesAllFrames_ = solves;
  runner_.cancel(FramesLane);
  if (solution()) startFrames();
}

void Document::solveAgain() {
  if (!isOpen()) return;
  withdrawSolution();
  startShown(true);
}

void Document::cancel() {
  emit interrupted();
  behind_ = false;
  draft_.reset();
  live_.reset();
  liveBox_.reset();
  gate_.setPaused(false);
  runner_.cancelAll();
  emit cancelled();
}

void Document::setPaused(bool paused) {
  gate_.setPaused(paused);
  emit changed();
}

void Document::stepSolver() {
  if (runner_.busy(ShownLane) && gate_.paused()) return gate_.step();
  setPaused(true);
  if (!runner_.busy(ShownLane)) solveAgain();
}

void Document::setSolverDelay(std::chrono::milliseconds delay) {
  gate_.setDelay(delay);
  emit changed();
}

void Document::runTask(Task task, JobRunner::FailureHandler onFailure) {
  if (!isOpen()) return;
  gate_.setPaused(false);
  const auto job = [openFile = openFile_, request = request_, task = std::move(task)](const JobContext& context) {
    task(*openFile, request, context);
  };
  runner_.append(TaskLane, job, std::move(onFailure));
}

void Document::runInBackground(JobRunner::Job job, JobRunner::FailureHandler onFailure) {
  runner_.replace(BackgroundLane, std::move(job), std::move(onFailure));
}

Phase Document::phase() const {
  return structure_ ? effectivePhase(settings(), *structure_->frame) : settings().phase.value_or(Phase::Atoms);
}

Case Document::shown() const {
  return nearestCase(request_.shown, request_.settings,
                     structure_ ? structure_->cell.periodic : Triple<bool>{true, true, true});
}

std::optional<double> Document::shownLabel() const {
  const bool chosen = !settings().read.labels.empty() || !settings().scan.conductivities.empty();
  return structure_ && !chosen ? nearestLabel(request_.label, structure_->separateLabels) : std::nullopt;
}

const Row* Document::row(Case which) const {
  const auto found = std::ranges::find(rows_, which, &Row::which);
  return found == rows_.end() ? nullptr : &*found;
}

std::vector<Notice> Document::notices() const {
  std::vector<Notice> all;
  const auto add = [&all](const std::vector<Notice>& more) {
    for (const Notice& notice : more) {
      if (std::ranges::find(all, notice) == all.end()) all.push_back(notice);
    }
  };
  if (const std::string reason = backends_->reason(); !reason.empty()) add({fallbackNotice(reason)});
  add(indexNotices_);
  if (structure_) {
    add(structure_->frame->notices);
    add(structure_->sample->notices());
    add(structure_->notices);
  }
  if (const Row* shownRow = row(shown())) add(shownRow->notices);
  return all;
}

void Document::withdrawSolution() {
  details_ = {};
  check_.reset();
  runner_.cancel(DetailLane);
}

void Document::withdrawRows() {
  rows_.clear();
  rowsComplete_ = false;
  subVolumes_.reset();
  withdrawSolution();
  runner_.cancel(RowLane);
  runner_.cancel(CheckLane);
  runner_.cancel(SubVolumeLane);
}

void Document::withdrawLabelRows() {
  labelRows_.clear();
  withdrawRows();
  runner_.cancel(LabelLane);
}

void Document::restart(Pace pace) {
  if (!isOpen()) return;
  pace_ = pace;
  if (pace == Pace::Dragging && runner_.busy(ShownLane) && !gate_.holdsBack() && !draft_) {
    behind_ = true;
    emit changed();
  } else {
    startShown(false);
  }
}

void Document::restartOnCpu(const std::string& why) {
  // What is shown may lie in the GPU's memory, so it is made again too.
  const auto startAgain = [this, reason = QString::fromStdString(why)] {
    withdrawLabelRows();
    if (isOpen()) startShown(false);
    emit fellBack(reason);
  };
  QMetaObject::invokeMethod(this, startAgain, Qt::QueuedConnection);
}

void Document::poll() {
  const auto stage = runner_.takeStage();
  const auto live = liveBox_ ? liveBox_->take() : std::nullopt;
  if (stage) stage_ = *stage;
  if (live) live_ = live;
  if (stage || live) emit progressed();
  if (behind_ && live_ && shownSince_.hasExpired(kDragPatienceMs)) startShown(false);
  if (!runner_.busy()) pollTimer_.stop();
}

}  // namespace meander
