#pragma once

#include "core/analysis/runs/table_average.hpp"
#include "core/api/outputs.hpp"

namespace meander {

/// What can be written about a whole run. The command line's flags and Python's tables derive from it.
struct RunOutput {
  enum class Kind {
    Summary,        ///< `RunSummary::table`.
    Mean,           ///< A `TableAverage` of each frame's `averaged`.
    Displacements,  ///< From `surveyRun`.
  };

  std::string_view name;
  std::string_view title;  ///< For a menu, with & before its key.
  std::string_view help;
  Kind kind;
  std::string_view averaged;  ///< The name of an `Output`.
  TableAverage::Matching matching = TableAverage::Matching::SamePlace;

  Subjects appliesTo() const;
  std::string flag() const { return "--" + std::string(name) + "-out"; }
};

std::span<const RunOutput> runOutputCatalogue();

/// Throws UsageError for an unknown name.
const RunOutput& runOutputNamed(std::string_view name);

/// Those frames of a trajectory as one of their own. Each keeps its `index`.
std::shared_ptr<Trajectory> chooseFrames(std::shared_ptr<Trajectory> whole, std::vector<std::size_t> indices);

}  // namespace meander
