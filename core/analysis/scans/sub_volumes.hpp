#pragma once

#include "core/analysis/pipeline.hpp"

namespace meander {

/// Tells whether a sample is large enough to stand for its material.
struct SubVolumeStudy {
  /// A line for each axis and size, the whole sample last: axis, boundary, divisions, size, count, connected, and the
  /// mean and standard deviation (_sd) of porosity, tau_factor, conductivity and number_density.
  Table table;
  std::vector<Notice> findings;  ///< One for each axis.
};

/// Cuts the sample into boxes of several sizes, and solves each between electrodes with the whole's threshold, bonds,
/// radii and voxel size. The whole sample is solved in `pipeline`, and the boxes beside it.
SubVolumeStudy studySubVolumes(Pipeline& pipeline, const std::shared_ptr<Backend>& backend,
                               const std::shared_ptr<const Frame>& frame, const Settings& settings,
                               const Progress& progress = {});

}  // namespace meander
