#pragma once

#include <memory>

#include "core/compute/backend.hpp"

namespace meander {

/// Runs on oneTBB's threads; tbb::global_control limits them. Its results do not depend on their number.
std::shared_ptr<Backend> makeCpuBackend();

/// A snapshot of values that are already on the host.
std::shared_ptr<const FieldSnapshot> makeHostSnapshot(std::vector<float> values);

}  // namespace meander
