#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

#include "core/model/errors.hpp"

namespace meander {

/// How long work reports to its caller and learns that it should stop.
struct Progress {
  std::stop_token stop;
  /// Gets the stage's name and its share done, from 0 to 1. Called only on the thread that started the work.
  std::function<void(std::string_view stage, double fraction)> onProgress;

  /// Safe on any thread.
  void throwIfStopped() const {
    if (stop.stop_requested()) throw Cancelled();
  }

  void report(std::string_view stage, double fraction) const {
    throwIfStopped();
    if (onProgress) onProgress(stage, fraction);
  }
};

}  // namespace meander
