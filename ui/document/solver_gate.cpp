#include "ui/document/solver_gate.hpp"

#include "core/model/errors.hpp"

namespace meander {

void SolverGate::setPaused(bool paused) {
  const std::scoped_lock lock(mutex_);
  paused_ = paused;
  steps_ = 0;
  changed_.notify_all();
}

void SolverGate::step() {
  const std::scoped_lock lock(mutex_);
  paused_ = true;
  ++steps_;
  changed_.notify_all();
}

void SolverGate::setDelay(std::chrono::milliseconds delay) {
  const std::scoped_lock lock(mutex_);
  delay_ = delay;
  changed_.notify_all();
}

bool SolverGate::paused() const {
  const std::scoped_lock lock(mutex_);
  return paused_;
}

std::chrono::milliseconds SolverGate::delay() const {
  const std::scoped_lock lock(mutex_);
  return delay_;
}

bool SolverGate::holdsBack() const { return paused() || delay().count() > 0; }

void SolverGate::pass(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto delay = delay_;
  changed_.wait_for(lock, stop, delay, [&] { return paused_ || delay_ < delay; });
  changed_.wait(lock, stop, [this] { return !paused_ || steps_ > 0; });
  if (stop.stop_requested()) throw Cancelled();
  if (steps_ > 0) --steps_;
}

}  // namespace meander
