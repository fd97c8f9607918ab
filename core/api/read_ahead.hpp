#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "core/io/trajectory.hpp"

namespace meander {

/// One frame of one of several inputs.
struct Job {
  std::size_t input = 0;
  std::size_t frame = 0;
  std::string file;  ///< As the rows name it.
};

/// Such as "gold.dump, frame 3".
std::string placeOf(const Job& job);

struct LoadedFrame {
  Job job;
  std::shared_ptr<const Frame> frame;  ///< Null if it could not be read, or is another rank's to read.
  std::string failure;
  std::shared_ptr<Trajectory> trajectory;
};

/// Gets frames on a thread of its own, at most `depth` ahead of their use.
class ReadAhead {
 public:
  /// Returns nothing after the last frame.
  using Source = std::function<std::optional<LoadedFrame>(const Progress&)>;

  /// How many frames may wait, given the last one that was read. Called on the reading thread.
  using Depth = std::function<std::size_t(const LoadedFrame&)>;

  ReadAhead(Source source, Depth depth);
  ReadAhead(Source source, std::size_t depth)
      : ReadAhead(std::move(source), [depth](const LoadedFrame&) { return depth; }) {}

  /// Waits for the next frame. After the last, returns nothing or throws what the source threw.
  std::optional<LoadedFrame> next(const Progress& progress);

 private:
  void fill(const std::stop_token& stop);

  Source source_;
  Depth depth_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<LoadedFrame> ready_;
  bool ended_ = false;
  std::exception_ptr failure_;
  std::atomic<double> fraction_ = 0;
  std::jthread reader_;
};

}  // namespace meander
