#pragma once

#include "core/model/frame.hpp"

namespace meander {

/// Puts a run's frames on a regular time axis, whose tick is the distance between the first two.
class RunClock {
 public:
  /// `format` tells the unit of the file's times. `frameTime` is in ps, from one frame of the file to the next.
  RunClock(const Frame& first, std::string_view format, std::optional<double> frameTime);

  /// The next frame's tick. None if it repeats the last one, as after a restart, or lies between ticks.
  std::optional<std::int64_t> tickOf(const Frame& frame);

  /// These hold once a second frame has been seen.
  double tickLength() const { return tickLength_; }
  const std::string& unit() const { return unit_; }
  /// Of the last frame, since the first.
  double elapsedTicks() const { return elapsed_; }
  bool isEven() const { return isEven_; }

 private:
  /// The ways to tell when a frame was written; NaN where the file does not.
  struct Stamp {
    double timestep, time, index;
  };

  static Stamp stampOf(const Frame& frame);
  void start(const Stamp& second);

  Stamp last_;
  std::optional<double> frameTime_;
  std::string unit_;
  double Stamp::* counter_ = nullptr;  ///< The one that ticks are counted by.
  double counterPerTick_ = 1;
  double tickLength_ = 1;
  double elapsed_ = 0;
  bool isEven_ = true;
};

}  // namespace meander
