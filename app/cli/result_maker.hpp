#pragma once

#include "app/cli/frame_result.hpp"

namespace meander::cli {

/// Turns each frame into the text and tables that it adds to the outputs.
class ResultMaker {
 public:
  ResultMaker(const Request& request, std::shared_ptr<BackendSwitch> backends)
      : request_(request), analyzer_(std::move(backends)) {}

  /// A failure that concerns only this frame is part of the result; others are thrown.
  FrameResult analyze(const LoadedFrame& loaded, const Progress& progress);

 private:
  FrameResult solve(const Progress& progress);
  /// Adds the results of the label whose turn it is, which mostly are all there are.
  void addLabel(FrameResult& result, const Progress& progress);

  const Request& request_;
  Analyzer analyzer_;
  Settings settings_;  ///< Of the input whose turn it is, before a label is chosen.
};

}  // namespace meander::cli
