#pragma once

#include <future>
#include <optional>

#include "app/backend_choice.hpp"
#include "app/cli/frame_result.hpp"

namespace meander::cli {

/// Turns each frame into the text and tables that it adds to the outputs.
class ResultMaker {
 public:
  /// Waits for `backend` only when the first frame has been read.
  ResultMaker(const Request& request, std::future<BackendChoice> backend);

  /// A failure that concerns only this frame is part of the result; others are thrown.
  FrameResult analyze(const LoadedFrame& loaded, const Progress& progress);

 private:
  FrameResult solve(const Progress& progress);
  /// Adds the results of the label whose turn it is, which mostly are all there are.
  void addLabel(FrameResult& result, const Progress& progress);

  const Request& request_;
  std::future<BackendChoice> backend_;
  std::string whyNoGpu_;
  std::optional<Analyzer> analyzer_;
  Settings settings_;  ///< Of the input whose turn it is, before a label is chosen.
  std::string lastFile_;
};

}  // namespace meander::cli
