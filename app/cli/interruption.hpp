#pragma once

#include <atomic>
#include <stop_token>
#include <thread>

namespace meander::cli {

/// Turns the first SIGINT, SIGTERM or SIGHUP into a stop request; a second ends the process at once.
/// Make it before any other thread is started, since threads inherit the signal mask.
class Interruption {
 public:
  Interruption();
  ~Interruption();

  std::stop_token token() const { return source_.get_token(); }
  /// If a signal came, ends the process by it, so that a calling script stops too.
  void passOn() const;

 private:
  std::stop_source source_;
  std::atomic<int> signal_ = 0;
  std::jthread watcher_;
};

}  // namespace meander::cli
