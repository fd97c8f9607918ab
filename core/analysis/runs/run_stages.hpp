#pragma once

#include "core/analysis/runs/pathways.hpp"

namespace meander {

/// The pipeline's stages that hold for a whole run, whichever frame is at hand: trajectory → survey → pathways.
class RunStages {
 public:
  /// `frame` names the file if there is no trajectory. The reference holds until the next call.
  Pathways& pathways(Backend& backend, Trajectory* trajectory, const Frame& frame, const Settings& settings,
                     const Progress& progress);

 private:
  Settings surveyed_;
  std::shared_ptr<const RunSurvey> survey_;
  std::optional<double> smoothing_;
  std::unique_ptr<Pathways> pathways_;
};

}  // namespace meander
