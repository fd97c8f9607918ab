#pragma once

#include "core/analysis/runs/displacements.hpp"
#include "core/analysis/runs/visits.hpp"
#include "core/io/trajectory.hpp"

namespace meander {

/// What one pass over all frames finds out about the selected atoms. Its size does not grow with the run.
struct RunSurvey {
  Frame heading;  ///< The first frame's file, index, timestep and units, without its atoms.
  std::size_t frames = 0;
  double atoms = 0;    ///< The mean number selected.
  double spacing = 0;  ///< The mean distance between atoms of any type.
  Displacements displacements;
  std::optional<Visits> visits;  ///< Only for the phase `Density`.
  std::vector<Notice> notices;
};

/// Leaves out damaged frames. Throws InputError unless two are left, and the first has selected atoms.
RunSurvey surveyRun(Trajectory& trajectory, const Settings& settings, const Progress& progress = {});

InputError tooFewFrames(const std::string& file);

/// The diffusivity along that axis and the lags that gave it, or why there is none.
Notice describeDiffusivity(const RunSurvey& survey, int axis);

/// Those sentences for all axes, after the survey's own notices on the run.
std::vector<Notice> displacementFindings(const RunSurvey& survey);

}  // namespace meander
