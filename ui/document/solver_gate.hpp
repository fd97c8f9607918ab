#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>

namespace meander {

/// Lets the user pause, step and slow the solver. Safe on any thread.
class SolverGate {
 public:
  void setPaused(bool paused);
  /// Pauses, and lets one more iteration through.
  void step();
  void setDelay(std::chrono::milliseconds delay);

  bool paused() const;
  std::chrono::milliseconds delay() const;
  /// True where each iteration is meant to be seen.
  bool holdsBack() const;

  /// The solver calls this between iterations. Throws Cancelled once `stop` is requested.
  void pass(const std::stop_token& stop);

 private:
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  bool paused_ = false;
  int steps_ = 0;
  std::chrono::milliseconds delay_{0};
};

}  // namespace meander
