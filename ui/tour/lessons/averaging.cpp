// The mean over a run's frames, and its error.
#include <algorithm>

#include "core/analysis/checks/grid_check.hpp"
#include "core/analysis/runs/mean_estimate.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/pictures.hpp"

namespace meander::tour {
namespace {

/// τ against the frame, for the frames that have a path.
render::Series tauOverFrames(Study& study) {
  render::Series taus{.kind = render::Series::Kind::LineAndPoints, .colour = kBlue};
  for (const Row& row : study.frameRows) {
    if (!row.tauFactor) continue;
    taus.x.push_back(static_cast<double>(row.frame));
    taus.y.push_back(*row.tauFactor);
  }
  Study::require(taus.y.size() >= 3, "fewFrames");
  study.facts.count("frames", std::ssize(study.frameRows));
  study.facts.count("withPath", std::ssize(taus.y));
  return taus;
}

void averageFrames(Study& study) {
  const render::Series taus = tauOverFrames(study);
  const MeanEstimate estimate = estimateMean(taus.y);
  study.facts.number("lowest", std::ranges::min(taus.y));
  study.facts.number("highest", std::ranges::max(taus.y));
  study.facts.set("mean", qs(withError({estimate.mean, estimate.error})));
  study.plot = {.x = {.title = QObject::tr("Frame"), .wholeNumbers = true},
                .y = {.title = "τ"},
                .series = {taus},
                .marker = render::PlotMarker{static_cast<double>(study.structure->frame->index)},
                .levels = {{estimate.mean, estimate.error, 0}}};
}

void allowForCorrelation(Study& study) {
  const MeanEstimate estimate = estimateMean(tauOverFrames(study).y);
  const double naive = estimate.standardDeviation / std::sqrt(static_cast<double>(estimate.count));
  const bool correlated = estimate.correlationLength >= 1.5;
  study.facts.number("scatter", estimate.standardDeviation, 2);
  study.facts.number("naive", naive, 2);
  study.facts.number("error", estimate.error, 2);
  study.facts.count("memory", std::llround(estimate.correlationLength));
  study.facts.setFlag("correlated", correlated);
  study.rightChoice = correlated ? 1 : 0;
}

}  // namespace

std::vector<Lesson> averagingLessons() {
  const auto lesson = [](const char* name, void (*run)(Study&)) {
    return Lesson{.name = name,
                  .run = run,
                  .viewOptions = {.atomScale = 0.7, .bondScale = 1.5, .occlusion = 0.4},
                  .example = Example::Hopping,
                  .networkOnly = true,
                  .allFrames = true};
  };
  return {lesson("frames", averageFrames), lesson("correlation", allowForCorrelation)};
}

}  // namespace meander::tour
