#pragma once

#include <nanobind/nanobind.h>

#include <condition_variable>
#include <mutex>

#include "core/api/read_ahead.hpp"

namespace meander::python {

/// A trajectory whose frames the caller's Python makes, one at a time. The core reads on a thread that must not take
/// the GIL, so `read` waits until the thread that waits for the core has served it.
class CallersRun final : public Trajectory {
 public:
  CallersRun(const LoadedFrame& first, std::size_t count);

  const std::string& path() const override { return path_; }
  std::string format() const override { return format_; }
  bool hasFrame(std::size_t index, const Progress&) override { return index < count_; }
  std::size_t frameCount(const Progress&) override { return count_; }
  std::shared_ptr<Frame> read(std::size_t index, const Progress& progress) override;
  std::vector<Notice> notices() const override { return {}; }

  /// With the GIL. Answers for a while, as long as frames are asked for. `frameAt(index)` gives a frame, or why there
  /// is none.
  void serve(const nanobind::object& frameAt);

 private:
  std::optional<std::size_t> awaitRequest(std::chrono::milliseconds patience);

  std::string path_;
  std::string format_;
  std::size_t count_;
  std::mutex turn_;  ///< One reader asks at a time.
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::optional<std::size_t> wanted_;
  LoadedFrame answer_;
};

}  // namespace meander::python
