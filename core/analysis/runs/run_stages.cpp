#include "core/analysis/runs/run_stages.hpp"

namespace meander {

Pathways& RunStages::pathways(Backend& backend, Trajectory* trajectory, const Frame& frame, const Settings& settings,
                              const Progress& progress) {
  validate(settings);
  if (trajectory == nullptr) throw tooFewFrames(frame.file);
  const Settings deciding{.sample = settings.sample,
                          .phase = Phase::Density,
                          .scan = {.crop = settings.scan.crop},
                          .run = {.frameTime = settings.run.frameTime}};
  if (!survey_ || surveyed_ != deciding) {
    *this = {};
    survey_ = std::make_shared<const RunSurvey>(surveyRun(*trajectory, deciding, progress));
    surveyed_ = deciding;
  }
  if (!pathways_ || smoothing_ != settings.run.smoothing) {
    pathways_.reset();
    pathways_ = std::make_unique<Pathways>(backend, survey_, settings.run.smoothing, progress);
    smoothing_ = settings.run.smoothing;
  }
  return *pathways_;
}

}  // namespace meander
