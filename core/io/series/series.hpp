#pragma once

#include "core/io/input.hpp"

namespace meander::io {

/// True if two files with consecutive numbers are no steps of one run: crystals of a database, or trajectories of
/// which the second does not start later than the first.
bool areSeparateSamples(const Input& first, const Input& second, const ReadSettings& settings,
                        const Progress& progress);

/// The members' frames, one after another. A member that cannot be opened counts as one damaged frame.
std::shared_ptr<Trajectory> openSeries(const Input& series, const ReadSettings& settings, const Progress& progress);

}  // namespace meander::io
