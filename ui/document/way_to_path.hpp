#pragma once

#include "core/api/analyzer.hpp"
#include "ui/document/results.hpp"

namespace meander {

/// For the analyzer's atoms, which have no path and are described by `structure`: a cutoff, or for spheres a gap, that
/// is just enough for a path in some case. Empty if no likely one is, or if the sample is too large to try several.
std::optional<Remedy> findWayToPath(Analyzer& analyzer, const StructureData& structure, const Progress& progress);

}  // namespace meander
