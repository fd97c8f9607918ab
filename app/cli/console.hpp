#pragma once

#include <chrono>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "core/model/notice.hpp"
#include "core/model/progress.hpp"

namespace meander::cli {

/// Standard error: messages, and on a terminal a progress bar. Safe on any thread.
class Console {
 public:
  Console();
  ~Console();

  void error(std::string_view message);
  /// Says each distinct sentence once. `place` tells where it first came up.
  void notice(const Notice& notice, std::string_view place = {});
  /// Whole lines, as they are. Like every message, it takes the bar away until the next report.
  void print(std::string_view text);
  bool hadError() const;

  /// What the bar says is being worked on.
  void setSubject(std::string subject);
  /// Time counts towards a stage from its first report until another's.
  void report(std::string_view stage, double fraction);
  /// Reports here, from one thread.
  Progress progress(std::stop_token stop);
  /// A line for each stage with its seconds, then the total.
  std::string timings();

 private:
  using Clock = std::chrono::steady_clock;

  void eraseBar();
  void chargeStage(Clock::time_point now);

  mutable std::mutex mutex_;
  bool showsBar_;
  bool barVisible_ = false;
  bool hadError_ = false;
  std::set<std::string> said_;
  std::string subject_;
  std::string stage_ = "Starting";
  std::vector<std::pair<std::string, Clock::duration>> stageTimes_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point charged_ = started_;
  Clock::time_point drawn_ = started_;
};

}  // namespace meander::cli
