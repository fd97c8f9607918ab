#pragma once

#include "core/analysis/checks/path_threshold.hpp"
#include "core/model/catalogue/columns.hpp"

namespace meander {

/// The rows of a frame as one setting is varied. Each is the row that this value would give by itself.
struct SettingSweep {
  struct OfCase {
    Case which;
    std::vector<Row> rows;  ///< For each value. Where that could not be solved, a notice says why.
    std::optional<PathThreshold> threshold;
  };

  SweepPlan plan;
  Subjects subject = kAtoms;
  std::vector<OfCase> cases;

  /// The columns that can hold a number or a verdict for this kind of sample.
  std::vector<const RowColumn*> columns() const;
  /// Where a path first appears, or that it does not.
  std::string finding(const OfCase& series) const;
  /// That of each case, with its name.
  std::vector<Notice> findings() const;
  /// axis, boundary, setting, value, path_threshold, `columns` and the warnings as `note`.
  Table table() const;
  /// The main columns, for a terminal.
  std::string text() const;
};

/// `Settings::sweep`, completed: without a name it takes the number that decides most about the paths, and without
/// values a range around the one in force. Throws UsageError where the setting cannot be swept for this frame.
SweepPlan planSweep(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame, const Settings& settings,
                    const Progress& progress);

/// It replaces the pipeline's stages many times, so give it one of its own.
SettingSweep sweepSetting(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame, const Settings& settings,
                          const Progress& progress);

}  // namespace meander
