#include "app/cli/frame_pool.hpp"

#include <tbb/global_control.h>

#include <utility>

#include "core/compute/backend_share.hpp"

namespace meander::cli {
namespace {

/// More streams than these share the GPU's queues, and wait for each other.
constexpr int kMostGpuLanes = 8;
constexpr std::size_t kLargestSmallFrame = 250'000;
/// In all the frames that are read ahead, which bounds the memory of their results too.
constexpr std::size_t kMostAtomsAhead = 2'000'000;
/// A run whose frames keep failing on the lanes is solved without them.
constexpr int kMostFailuresInARow = 3;

/// In atoms, each of which takes about the memory of eight voxels.
std::size_t sizeOf(const Frame& frame) { return frame.image ? frame.image->size() / 8 : frame.atomCount(); }

}  // namespace

FramePool::FramePool(const Request& request, std::future<BackendChoice> backend)
    : request_(request),
      choice_(std::move(backend)),
      threads_(static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism))),
      arena_(threads_) {}

FramePool::~FramePool() {
  for (Lane& lane : lanes_) lane.thread.request_stop();
}

bool FramePool::suitsLanes(const LoadedFrame& loaded) const {
  if (threads_ == 1 || !loaded.frame || request_.joinsFrames(loaded.job.input)) return false;
  // A check refines the grid as far as memory allows, and a grid's fields are large whatever the frame is.
  const auto holdsFields = [](const SideRequest& side) { return side.output->kind == Output::Kind::Voxels; };
  const bool hasGrid = effectivePhase(request_.settingsOf(loaded.job.input), *loaded.frame) == Phase::Pores;
  if (hasGrid && (request_.check || std::ranges::any_of(request_.sideOutputs, holdsFields))) return false;
  return sizeOf(*loaded.frame) <= kLargestSmallFrame;
}

std::size_t FramePool::depthFor(const LoadedFrame& loaded) const {
  if (!suitsLanes(loaded)) return 1;
  return std::min(kMostAtomsAhead / (sizeOf(*loaded.frame) + 1), 2 * static_cast<std::size_t>(threads_));
}

void FramePool::expect(const LoadedFrame& loaded) {
  if (!suitsLanes(loaded)) return;
  const std::scoped_lock lock(mutex_);
  waiting_.push_back(loaded);
  changed_.notify_all();
}

FrameResult FramePool::analyze(const LoadedFrame& loaded, const Progress& progress) {
  if (!loaded.frame) return {.job = loaded.job, .failure = loaded.failure};
  std::optional<FrameResult> result = awaitLanes(loaded, progress);
  if (!result) result = solveAlone(loaded, progress);
  result->fallbackReason = whyNoGpu_ + backends_->reason();
  return std::move(*result);
}

std::optional<FrameResult> FramePool::awaitLanes(const LoadedFrame& loaded, const Progress& progress) {
  constexpr std::chrono::milliseconds kReportInterval{50};
  std::unique_lock lock(mutex_);
  const auto await = [&](const auto& isDone) {
    do {
      progress.report("Solving several frames at once", 0);
    } while (!changed_.wait_for(lock, kReportInterval, isDone));
  };
  const Frame* frame = loaded.frame.get();
  const auto isNext = [&] { return !waiting_.empty() && waiting_.front().frame.get() == frame; };
  // After a lack of memory on the GPU, each further file tries it again, alone.
  if (isNext() && !share_ && backends_ && backends_->reason().empty() && failuresInARow_ < kMostFailuresInARow)
    openLanes();
  if (finished_.contains(frame) || (share_ && suitsLanes(loaded))) {
    await([&] { return finished_.contains(frame); });
    std::optional<FrameResult> result = std::move(finished_.extract(frame).mapped());
    failuresInARow_ = result ? 0 : failuresInARow_ + 1;
    if (result) return result;
  }
  if (isNext()) waiting_.pop_front();
  share_ = nullptr;
  if (working_ > 0) await([&] { return working_ == 0; });
  for (Lane& lane : lanes_) lane.maker.reset();
  return std::nullopt;
}

FrameResult FramePool::solveAlone(const LoadedFrame& loaded, const Progress& progress) {
  if (!backends_) {
    progress.report("Starting the back end", 0);
    BackendChoice choice = choice_.get();
    whyNoGpu_ = std::move(choice.fallbackReason);
    backends_ = std::make_shared<BackendSwitch>(std::move(choice.backend));
  }
  if (!alone_) alone_.emplace(request_, backends_);
  // Another file may fit on the GPU where the last did not.
  if (std::exchange(lastFile_, loaded.job.file) != loaded.job.file) backends_->returnIfPossible();
  return alone_->analyze(loaded, progress);
}

void FramePool::openLanes() {
  alone_.reset();
  const std::shared_ptr<Backend> whole = backends_->current();
  const int count = whole->name() == "cpu" ? threads_ : std::min(threads_, kMostGpuLanes);
  share_ = std::make_shared<BackendShare>(whole, whole->freeBytes() / (count + 1));
  while (std::ssize(lanes_) < count) {
    Lane& lane = lanes_.emplace_back();
    lane.thread = std::jthread([this, &lane](const std::stop_token& stop) { work(lane, stop); });
  }
  changed_.notify_all();
}

void FramePool::work(Lane& lane, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return share_ && !waiting_.empty(); }) && !stop.stop_requested()) {
    const LoadedFrame loaded = std::move(waiting_.front());
    waiting_.pop_front();
    if (!lane.maker) {
      const auto giveUp = [](const std::string& reason) { throw DeviceError(reason); };
      lane.maker.emplace(request_, std::make_shared<BackendSwitch>(share_, giveUp));
    }
    ++working_;
    lock.unlock();
    std::optional<FrameResult> result = solveOn(lane, loaded, stop);
    lock.lock();
    --working_;
    finished_.emplace(loaded.frame.get(), std::move(result));
    changed_.notify_all();
  }
}

std::optional<FrameResult> FramePool::solveOn(Lane& lane, const LoadedFrame& loaded, const std::stop_token& stop) {
  try {
    // Isolated, or a thread that waits for a kernel would begin another frame in the middle of its own.
    FrameResult result = arena_.execute(
        [&] { return tbb::this_task_arena::isolate([&] { return lane.maker->analyze(loaded, Progress{stop}); }); });
    if (result.failure.empty()) return result;
  } catch (const std::exception&) {
    lane.maker.reset();
  }
  return std::nullopt;
}

}  // namespace meander::cli
