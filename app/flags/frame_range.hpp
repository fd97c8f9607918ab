#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/io/trajectory.hpp"

namespace meander {

/// A Python index or slice of a file's frames.
class FrameRange {
 public:
  /// Every frame.
  FrameRange() = default;
  /// "N" or "START:STOP:STEP". Throws UsageError.
  explicit FrameRange(std::string_view text);

  /// The index of the `n`th frame chosen, if there are that many. Indexes the whole file only to count from its end.
  std::optional<std::size_t> nth(std::size_t n, Trajectory& trajectory, const Progress& progress = {}) const;
  /// Throws InputError if the range chooses none of the file's frames.
  std::size_t first(Trajectory& trajectory, const Progress& progress = {}) const;

 private:
  std::string text_ = ":";
  std::optional<std::int64_t> start_;
  std::optional<std::int64_t> stop_;
  std::int64_t step_ = 1;
  bool single_ = false;
};

}  // namespace meander
