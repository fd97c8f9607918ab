#pragma once

#include <array>

#include "core/model/network_values.hpp"
#include "core/model/row.hpp"

namespace meander {

/// From the periodic solve along each axis. An axis without one (not periodic, or nothing wraps) carries no current,
/// and has default Measures.
ConductivityTensor conductivityTensor(const Cell& cell, const std::array<Measures, 3>& solves);

}  // namespace meander
