#include "app/python/bindings/callers_run.hpp"

#include <utility>

#include "app/python/bindings/bindings.hpp"

namespace meander::python {

CallersRun::CallersRun(const LoadedFrame& first, std::size_t count)
    : path_(first.trajectory ? first.trajectory->path() : first.job.file),
      format_(first.trajectory ? first.trajectory->format() : ""),
      count_(count) {}

std::shared_ptr<Frame> CallersRun::read(std::size_t index, const Progress& progress) {
  if (index >= count_) failForMissingFrame(index, progress);
  const std::scoped_lock turn(turn_);
  std::unique_lock lock(mutex_);
  wanted_ = index;
  changed_.notify_all();
  changed_.wait(lock, progress.stop, [&] { return !wanted_; });
  wanted_.reset();
  const LoadedFrame answer = std::exchange(answer_, {});
  progress.throwIfStopped();
  if (!answer.frame) throw InputError(answer.failure);
  return std::make_shared<Frame>(*answer.frame);
}

std::optional<std::size_t> CallersRun::awaitRequest(std::chrono::milliseconds patience) {
  std::optional<std::size_t> index;
  withoutGil([&] {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, patience, [&] { return wanted_.has_value(); });
    index = wanted_;
  });
  return index;
}

void CallersRun::serve(const nb::object& frameAt) {
  using namespace std::chrono_literals;
  const auto end = std::chrono::steady_clock::now() + 1s;
  for (auto index = awaitRequest(0ms); index; index = awaitRequest(20ms)) {
    const nb::object given = frameAt(*index);
    LoadedFrame answer = nb::isinstance<nb::str>(given) ? LoadedFrame{.failure = nb::cast<Text>(given).bytes}
                                                        : nb::cast<LoadedFrame>(given);
    const std::scoped_lock lock(mutex_);
    if (wanted_ != index) return;
    answer_ = std::move(answer);
    wanted_.reset();
    changed_.notify_all();
    if (std::chrono::steady_clock::now() > end) return;
  }
}

}  // namespace meander::python
