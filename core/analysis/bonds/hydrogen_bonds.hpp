#pragma once

#include "core/analysis/common/sample.hpp"
#include "core/compute/backend.hpp"

namespace meander {

inline constexpr double kUsualHydrogenDistance = 3.5;  ///< From donor to acceptor, in Å.
inline constexpr double kUsualHydrogenAngle = 150;     ///< At the hydrogen, in degrees.

/// The sample's N, O and F, which are the nodes of a network of hydrogen bonds.
Sample donorsAndAcceptorsOf(const Sample& sample);

/// Throws InputError unless the frame can have hydrogen bonds.
void requireHydrogens(const Frame& frame);

/// As in HydrogenInput.
struct HydrogenArms {
  std::vector<std::int32_t> firstArms;
  std::vector<Vec3> arms;
};

/// Each hydrogen of the frame, selected or not, belongs to the nearest N, O or F within 1.3 Å.
HydrogenArms findHydrogenArms(Backend& backend, const Sample& sample, const std::stop_token& stop);

}  // namespace meander
