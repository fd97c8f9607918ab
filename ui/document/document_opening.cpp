// How the document turns to another file, or reads its own again.
#include <algorithm>

#include "core/api/failure.hpp"
#include "ui/document/document.hpp"

namespace meander {
namespace {

std::vector<FinishedCheck> withUnchangedFrames(std::vector<FinishedCheck> checks, OpenFile& openFile,
                                               const Progress& progress) {
  // In order, since a compressed file is read from its start for each step back.
  std::ranges::stable_sort(checks, {}, &FinishedCheck::frame);
  std::erase_if(checks, [&](const FinishedCheck& check) {
    try {
      return frameDigestOf(openFile.analyzer({check.frame, check.settings}, progress)) != check.frameDigest;
    } catch (const Error&) {
      return true;
    }
  });
  return checks;
}

bool isEmpty(const Frame& frame) { return !frame.isVolume() && frame.atomCount() == 0; }

/// A run that pours or deposits its atoms starts without any. 0 if no frame has them, or one is damaged on the way.
std::size_t firstFrameWithAtoms(Trajectory& trajectory, const Progress& progress) {
  try {
    for (std::size_t index = 1; trajectory.hasFrame(index, progress); ++index) {
      if (!isEmpty(*trajectory.read(index, progress))) return index;
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}

}  // namespace

void Document::open(const OpenRequest& request, std::function<void(PendingChoice)> onOpened,
                    const std::function<void(const OpenFailure&)>& onFailure) {
  const auto adopt = [this, confirm = request.confirm, onOpened = std::move(onOpened)](const Source& source,
                                                                                       PendingChoice pending) {
    const std::function<void()> tell = onOpened ? std::bind_front(onOpened, pending) : std::function<void()>();
    const auto proceed = [=, this] { this->adopt(source, tell); };
    confirm ? confirm(proceed) : proceed();
  };
  const auto job = [backends = backends_, request, adopt, onFailure](const JobContext& context) {
    backends->returnIfPossible();
    const auto openFile = std::make_shared<OpenFile>(backends, request.path, request.files);
    const auto checks = withUnchangedFrames(request.checks, *openFile, context);
    Trajectory& trajectory = *openFile->trajectory(request.settings.read, context);
    std::size_t frame = request.startFrame ? request.startFrame(trajectory, context) : 0;
    try {
      const auto first = openFile->frame({frame, request.settings}, context);
      if (!request.startFrame && isEmpty(*first)) frame = firstFrameWithAtoms(trajectory, context);
    } catch (const DetailsNeeded& error) {
      return context.post(std::bind_front(onFailure, OpenFailure{QString::fromUtf8(error.what()), error.outline()}));
    }
    const Source source{openFile, {frame, request.settings, request.shown, request.label}, checks};
    context.post(std::bind_front(adopt, source, openFile->pendingChoice(source.request, context)));
  };
  runner_.replace(OpenLane, job, [onFailure](const QString& message) { onFailure({message}); });
}

void Document::adopt(const Source& source, const std::function<void()>& onOpened) {
  emit interrupted();
  gate_.setPaused(false);
  openFile_ = source.openFile;
  path_ = openFile_->path();
  request_ = source.request;
  checks_ = source.checks;
  structure_.reset();
  frameCount_.reset();
  withdrawFile(0);
  if (onOpened) onOpened();
  emit opened();
  restart(Pace::Final);
}

void Document::prepareToOpen(JobRunner::Job job, JobRunner::FailureHandler onFailure) {
  runner_.replace(OpenLane, std::move(job), std::move(onFailure));
}

void Document::reload(Reload how, const JobRunner::FailureHandler& onFailure) {
  if (!isOpen()) return;
  const bool follows = how != Reload::Afresh;
  const std::size_t countBefore = frameCount_.value_or(0);
  const auto job = [=, this, backends = backends_, before = source()](const JobContext& context) {
    Source after = before;
    after.openFile = std::make_shared<OpenFile>(backends, before.openFile->path(), before.openFile->files());
    OpenFile& file = *after.openFile;
    std::size_t& frame = after.request.frame;
    const std::size_t count = file.trajectory(after.request.settings.read, context)->frameCount(context);
    // The frame that was last may have been caught while it was being written.
    const bool grew = follows && countBefore > 0 && file.stamp().continues(before.openFile->stamp());
    const std::size_t kept = grew ? countBefore - 1 : 0;

    const auto doubtful =
        std::ranges::partition(after.checks, [kept](const auto& check) { return check.frame < kept; });
    const auto unchanged = withUnchangedFrames({doubtful.begin(), doubtful.end()}, file, context);
    after.checks.erase(doubtful.begin(), doubtful.end());
    after.checks.insert(after.checks.end(), unchanged.begin(), unchanged.end());

    if (frame >= count || how == Reload::FollowNewest) frame = count - 1;
    // The newest file of a series is there before all of it has been written.
    if (follows && frame > 0 && frame + 1 == count &&
        !localFailureOf([&] { file.frame(after.request, context); }).empty())
      --frame;
    file.frame(after.request, context);
    context.post([=, this] {
      if (openFile_ != before.openFile) return;
      // What the user has done meanwhile stands.
      if (request_.frame != before.request.frame) return reload(follows ? Reload::Follow : how, onFailure);
      if (!settings().read.readsLike(after.request.settings.read)) return reload(how, onFailure);
      adoptReloaded(after, count, kept);
    });
  };
  runner_.replace(OpenLane, job, onFailure);
}

void Document::adoptReloaded(const Source& source, std::size_t frameCount, std::size_t keptFrames) {
  openFile_ = source.openFile;
  request_.frame = source.request.frame;
  checks_ = source.checks;
  withdrawFile(keptFrames);
  frameCount_ = frameCount;
  emit reloaded();
  restart(pace_);
  startIndex();
}

void Document::withdrawFile(std::size_t keptFrames) {
  indexNotices_.clear();
  runRows_.keepFirst(keptFrames);
  withdrawLabelRows();
  for (const Lane lane : {ShownLane, IndexLane, FramesLane}) runner_.cancel(lane);
}

}  // namespace meander
