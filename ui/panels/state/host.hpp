#pragma once

#include "ui/document/results.hpp"
#include "ui/render/scene/geometry.hpp"

namespace meander {

/// Whether some of the frame's atoms are left out, and belong in the picture as a faint host.
bool hasHost(const StructureData& structure);

/// Those of them that lie within the crop, in the units of `geometry`. Null if there are none. Throws Cancelled.
std::shared_ptr<const render::Geometry> hostOf(const StructureData& structure, const render::Geometry& geometry,
                                               const Progress& progress);

}  // namespace meander
