#pragma once

#include <functional>
#include <optional>

#include "app/backend_choice.hpp"
#include "core/analysis/pipeline.hpp"
#include "core/compute/backend_switch.hpp"

namespace meander {

/// A pipeline that moves to the CPU when the GPU fails under `Auto`. Serves one thread at a time.
class FailsafePipeline {
 public:
  explicit FailsafePipeline(BackendChoice choice);

  /// After a failure `work` runs again from its start, so it must keep nothing of the pipeline.
  void run(const std::function<void(Pipeline&)>& work);
  /// For other input, which may fit where the last did not.
  void retryFullGpu() { backends_.returnIfPossible(); }
  /// Why the work is not on the GPU, if one was wanted; else empty.
  std::string fallbackReason() const { return whyNoGpu_ + backends_.reason(); }

 private:
  BackendSwitch backends_;
  std::string whyNoGpu_;
  std::optional<Pipeline> pipeline_;
};

}  // namespace meander
