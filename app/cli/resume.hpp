#pragma once

#include <optional>
#include <vector>

#include "app/cli/frame_analyzer.hpp"

namespace meander::cli {

/// Where an earlier run stopped.
struct ResumePoint {
  std::vector<Job> kept;        ///< The frames whose rows stay.
  std::uint64_t keptBytes = 0;  ///< Of the rows file.
  bool converged = true;        ///< Of the rows that stay.
  FrameResult redone;           ///< The last frame in the file, which may have lacked rows, computed again.
};

/// Moves `plan` past the frames that the request's output holds; nothing if it holds none. Changes no file.
/// Throws UsageError unless this request would have written the same rows. To tell, it solves two frames again.
std::optional<ResumePoint> findResumePoint(const Request& request, FramePlan& plan, FrameAnalyzer& analyzer,
                                           Console& console, const Progress& progress);

}  // namespace meander::cli
