#pragma once

#include "core/kernels/buffer.hpp"

namespace meander::kernels {

/// The atoms to visit in the next round. The caller sees to it that none is pushed twice in a round.
struct Frontier {
  int* atoms;
  int* count;

  MEANDER_KERNEL void push(int atom) const { atoms[atomic::add(count, 1)] = atom; }
};

/// Starts from the atoms for which seed(atom) is true, and calls visit(atom, lane, round, next) in rounds, from 0,
/// until nothing is pushed. The lanes of an atom share its links.
template <class Ex, class Seed, class Visit>
void flood(Ex& ex, int atoms, const Seed& seed, const Visit& visit) {
  constexpr int kBatch = 32;  // Rounds between looks at the count, each of which waits for the device.
  const Buffer<Ex, int> queues(ex, 2 * static_cast<std::size_t>(atoms));
  const Buffer<Ex, int> roundCounts = filled(ex, kBatch + 1, 0);
  int* counts = roundCounts.data();
  const Frontier first{queues.data(), counts};
  ex.forEach(
      atoms, MEANDER_LAMBDA(int atom) {
        if (seed(atom)) first.push(atom);
      });
  for (int round = 0; fetch(ex, counts) > 0;) {
    for (int step = 0; step < kBatch; ++step, ++round) {
      const int* current = queues.data() + (round % 2 == 0 ? 0 : atoms);
      const Frontier next{queues.data() + (round % 2 == 0 ? atoms : 0), counts + step + 1};
      ex.forEachQueued(counts + step, MEANDER_LAMBDA(int k, int lane) { visit(current[k], lane, round, next); });
    }
    ex.forEach(
        1, MEANDER_LAMBDA(int) {
          counts[0] = counts[kBatch];
          for (int step = 1; step <= kBatch; ++step) counts[step] = 0;
        });
  }
}

}  // namespace meander::kernels
