#pragma once

#include <tbb/task_arena.h>

#include <future>
#include <map>

#include "app/backend_choice.hpp"
#include "app/cli/result_maker.hpp"

namespace meander::cli {

/// Solves a run's frames. A small frame keeps neither a GPU nor many cores busy, so several are solved side by side,
/// each on a lane: a thread with an analyzer and a share of the memory. The first frame, large ones, and any that fails
/// on a lane are solved alone. Results and errors are thus those of one frame after another.
class FramePool {
 public:
  /// Waits for `backend` only when the first frame has been read.
  FramePool(const Request& request, std::future<BackendChoice> backend);
  ~FramePool();

  /// Tells of a frame that `analyze` will be asked for, in that order. Safe beside `analyze`.
  void expect(const LoadedFrame& loaded);
  /// How many frames like that one are worth having at hand.
  std::size_t depthFor(const LoadedFrame& loaded) const;

  /// A failure that concerns only this frame is part of the result; others are thrown.
  FrameResult analyze(const LoadedFrame& loaded, const Progress& progress);

 private:
  struct Lane {
    std::optional<ResultMaker> maker;
    std::jthread thread;
  };

  bool suitsLanes(const LoadedFrame& loaded) const;
  /// Nothing if the frame is left to be solved alone. No lane is then at work.
  std::optional<FrameResult> awaitLanes(const LoadedFrame& loaded, const Progress& progress);
  FrameResult solveAlone(const LoadedFrame& loaded, const Progress& progress);
  void openLanes();
  void work(Lane& lane, const std::stop_token& stop);
  std::optional<FrameResult> solveOn(Lane& lane, const LoadedFrame& loaded, const std::stop_token& stop);

  const Request& request_;
  std::future<BackendChoice> choice_;
  std::string whyNoGpu_;
  std::shared_ptr<BackendSwitch> backends_;
  std::optional<ResultMaker> alone_;
  std::string lastFile_;
  int failuresInARow_ = 0;

  const int threads_;
  tbb::task_arena arena_;  ///< The lanes and their kernels share it, so that no more than `threads_` run at once.

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<LoadedFrame> waiting_;
  std::map<const Frame*, std::optional<FrameResult>> finished_;  ///< Empty for a frame that failed.
  std::shared_ptr<Backend> share_;                               ///< What each lane gets; null while they are closed.
  int working_ = 0;
  std::deque<Lane> lanes_;  ///< Last, so that the threads end first.
};

}  // namespace meander::cli
