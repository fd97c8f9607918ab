#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "app/cli/frame_pool.hpp"

namespace meander::cli {

/// Where an earlier run stopped, or first left out a frame that can be analysed now. Empty for a fresh start.
struct ResumePoint {
  std::vector<Job> kept;                           ///< The frames whose rows stay.
  std::vector<std::vector<RowValues>> keptValues;  ///< For each of them.
  std::uint64_t keptBytes = 0;                     ///< Of the rows file.
  bool converged = true;                           ///< Of the rows that stay.
  std::optional<FrameResult> redone;  ///< The frame after them, which may have lacked rows, computed again.

  /// The frames from the one that was left out to the last in the file. The plan has moved past them.
  std::vector<Job> pending;
  /// The results of those that need no solving, by file and frame.
  std::map<std::pair<std::size_t, std::size_t>, FrameResult> known;

  /// Null unless `known` has it.
  const FrameResult* resultOf(const Job& job) const;
};

/// Moves `plan` past the frames that the request's output holds. Changes no file.
/// Throws UsageError unless this request would have written the same rows. To tell, it solves two frames again.
ResumePoint findResumePoint(const Request& request, FramePlan& plan, FramePool& pool, Console& console,
                            const Progress& progress);

}  // namespace meander::cli
