#pragma once

#include "core/io/md/tpr_fields.hpp"

namespace meander::io {

void skipTprForceField(const TprFields& fields);

/// Reads the interaction lists of a molecule or a system with that many atoms. Gives each pair once that a bond, a
/// constraint or SETTLE joins.
std::vector<std::array<std::int32_t, 2>> readTprBonds(const TprFields& fields, std::size_t atomCount);

}  // namespace meander::io
