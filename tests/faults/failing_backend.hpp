#pragma once

#include <atomic>

#include "core/compute/backend.hpp"

namespace meander::test {

/// The state of a pretended card.
struct CardHealth {
  std::atomic<bool> full = false;
  /// Once it has counted down to 0, every call fails, as after a CUDA fault. Negative: never.
  std::atomic<int> iterationsLeft = -1;
};

/// Calls itself "cuda", computes on the CPU, and fails as `health` says.
std::shared_ptr<Backend> makeFailingBackend(std::shared_ptr<CardHealth> health, std::shared_ptr<Backend> reserve);

}  // namespace meander::test
