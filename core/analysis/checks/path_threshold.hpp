#pragma once

#include "core/analysis/pipeline.hpp"
#include "core/model/sweep_plan.hpp"

namespace meander {

/// The value of a setting that parts the samples with a path from those without.
struct PathThreshold {
  double value;
  bool hasPathAbove;
};

/// Of one case, whose `rows` belong to the plan's values. It may lie beyond those. Empty if none is found.
std::optional<PathThreshold> findPathThreshold(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame,
                                               const Settings& settings, const SweepPlan& plan,
                                               std::span<const Row> rows, const Progress& progress);

}  // namespace meander
