#pragma once

#include <future>
#include <optional>

#include "app/cli/frame_result.hpp"
#include "app/failsafe_pipeline.hpp"

namespace meander::cli {

class ResultMaker {
 public:
  /// Waits for `backend` only when the first frame has been read.
  ResultMaker(const Request& request, std::future<BackendChoice> backend);

  /// A failure that concerns only this frame is part of the result; others are thrown.
  FrameResult analyze(const LoadedFrame& loaded, const Progress& progress);

 private:
  FrameResult solve(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame, const Progress& progress) const;

  const Request& request_;
  std::future<BackendChoice> backend_;
  std::optional<FailsafePipeline> pipeline_;
  std::string lastFile_;
};

}  // namespace meander::cli
