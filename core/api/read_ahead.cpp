#include "core/api/read_ahead.hpp"

#include <fmt/format.h>

namespace meander {

std::string placeOf(const Job& job) { return fmt::format("{}, frame {}", job.file, job.frame); }

ReadAhead::ReadAhead(Source source, Depth depth)
    : source_(std::move(source)),
      depth_(std::move(depth)),
      reader_([this](const std::stop_token& stop) { fill(stop); }) {}

std::optional<LoadedFrame> ReadAhead::next(const Progress& progress) {
  constexpr std::chrono::milliseconds kReportInterval{50};
  std::unique_lock lock(mutex_);
  const auto hasNews = [&] { return ended_ || !ready_.empty(); };
  while (!hasNews()) {
    progress.report("Reading", fraction_);
    changed_.wait_for(lock, kReportInterval, hasNews);
  }
  if (ready_.empty()) {
    if (failure_) std::rethrow_exception(failure_);
    return std::nullopt;
  }
  LoadedFrame loaded = std::move(ready_.front());
  ready_.pop_front();
  changed_.notify_all();
  return loaded;
}

void ReadAhead::fill(const std::stop_token& stop) {
  const Progress progress{stop, [this](std::string_view, double fraction) { fraction_ = fraction; }};
  std::exception_ptr failure;
  try {
    while (auto loaded = source_(progress)) {
      const std::size_t depth = depth_(*loaded);
      std::unique_lock lock(mutex_);
      ready_.push_back(std::move(*loaded));
      changed_.notify_all();
      changed_.wait(lock, stop, [&] { return ready_.size() < depth; });
      progress.throwIfStopped();
    }
  } catch (...) {
    failure = std::current_exception();
  }
  const std::scoped_lock lock(mutex_);
  failure_ = failure;
  ended_ = true;
  changed_.notify_all();
}

}  // namespace meander
