#include "app/flags/frame_range.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/model/plural.hpp"
#include "core/model/typed_text.hpp"
#include "core/model/typed_values.hpp"

namespace meander {

FrameRange::FrameRange(std::string_view text) : text_(text) {
  // Beyond any file, and small enough that no sum overflows.
  constexpr std::int64_t kFar = std::int64_t{1} << 31;
  std::vector<std::optional<std::int64_t>> parts;
  for (const std::string_view part : partsBetween(text, ':')) {
    parts.push_back(part.empty() ? std::nullopt : std::optional(std::clamp(integerValue(part), -kFar, kFar)));
  }
  if (text.empty() || parts.size() > 3)
    throw UsageError(fmt::format("expected N or START:STOP:STEP, found '{}'", text));
  single_ = parts.size() == 1;
  parts.resize(3);
  start_ = parts[0];
  stop_ = parts[1];
  step_ = parts[2].value_or(1);
  if (step_ == 0) throw UsageError("the step cannot be 0");
}

std::optional<std::size_t> FrameRange::nth(std::size_t n, Trajectory& trajectory, const Progress& progress) const {
  if (single_ && n > 0) return std::nullopt;
  const auto count = [&] { return static_cast<std::int64_t>(trajectory.frameCount(progress)); };
  const auto fromStart = [&](std::int64_t index) { return index < 0 ? index + count() : index; };
  std::int64_t index = step_ * static_cast<std::int64_t>(n);
  if (single_) {
    index = fromStart(*start_);
  } else if (step_ > 0) {
    index += std::max<std::int64_t>(0, fromStart(start_.value_or(0)));
    if (stop_ && index >= fromStart(*stop_)) return std::nullopt;
  } else {
    index += std::min(count() - 1, fromStart(start_.value_or(-1)));
    if (stop_ && index <= fromStart(*stop_)) return std::nullopt;
  }
  if (index < 0 || !trajectory.hasFrame(index, progress)) return std::nullopt;
  return index;
}

std::size_t FrameRange::first(Trajectory& trajectory, const Progress& progress) const {
  if (const auto index = nth(0, trajectory, progress)) return *index;
  const auto count = static_cast<std::int64_t>(trajectory.frameCount(progress));
  throw InputError(fmt::format("{} has {}, counted from 0, so '{}' chooses none", trajectory.path(),
                               counted(count, "frame"), text_));
}

}  // namespace meander
