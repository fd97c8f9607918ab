#pragma once

#include "core/kernels/base/queue.hpp"

namespace meander::kernels {

/// Starts from the atoms for which seed(atom) is true, and calls visit(atom, lane, round, next) in rounds, from 0,
/// until nothing is pushed. The lanes of an atom share its links. No atom may be pushed twice in a round.
template <class Ex, class Seed, class Visit, class Expect = NoForesight>
void flood(Ex& ex, int atoms, const Seed& seed, const Visit& visit, const Expect& expect = {}) {
  constexpr int kBatch = 32;  // Rounds between looks at the count, each of which waits for the device.
  const Buffer<Ex, int> queues(ex, 2 * static_cast<std::size_t>(atoms));
  const Buffer<Ex, int> roundCounts = filled(ex, kBatch + 1, 0);
  int* counts = roundCounts.data();
  const auto queue = [&](int step) { return Queue{queues.data() + (step % 2 == 0 ? 0 : atoms), counts + step}; };
  enqueueChosen(ex, atoms, queue(0), MEANDER_LAMBDA(int atom) { return seed(atom) ? atom : -1; });
  for (int round = 0; fetch(ex, counts) > 0;) {
    for (int step = 0; step < kBatch; ++step) {
      drain(
          ex, queue(step), queue(step + 1),
          MEANDER_LAMBDA(int atom, int lane, const Frontier& next) { visit(atom, lane, round, next); }, expect);
      ++round;
    }
    ex.forEach(
        1, MEANDER_LAMBDA(int) {
          counts[0] = counts[kBatch];
          for (int step = 1; step <= kBatch; ++step) counts[step] = 0;
        });
  }
}

}  // namespace meander::kernels
