#pragma once

#include <cmath>
#include <utility>

#include "core/kernels/base/queue.hpp"

namespace meander::kernels {

struct NoForesight {
  MEANDER_KERNEL void operator()(int, int) const {}
};

/// Starts from the items for which seed(item) is true, and calls visit(item, lane, round, next) in rounds, from 0,
/// until nothing is pushed. `Lanes` threads share an item. No item may be pushed twice in a round. The CPU also calls
/// expect(soon, later) with two items still to come, so that their memory can be fetched in two steps.
template <int Lanes, class Ex, class Seed, class Visit, class Expect = NoForesight>
void flood(Ex& ex, int items, const Seed& seed, const Visit& visit, [[maybe_unused]] const Expect& expect = {}) {
  const Buffer<Ex, int> lists(ex, 2 * static_cast<std::size_t>(items));
  const Buffer<Ex, int> counts = filled(ex, RoundQueues::kCounts + 1, 0);
  const RoundQueues queues{{lists.data(), lists.data() + items}, counts.data()};
  enqueueChosen(ex, items, queues.of(0), MEANDER_LAMBDA(int item) { return seed(item) ? item : -1; });
#ifdef __CUDACC__
  // A stop can come between launches. A front is a surface, which tells how many threads it can use.
  constexpr int kRoundsPerLaunch = 512;
  const auto front = static_cast<int>(4 * std::pow(items, 2.0 / 3));
  int round = 0;
  do {
    ex.template drainInRounds<Lanes>(queues, front, round, round + kRoundsPerLaunch, visit);
    round += kRoundsPerLaunch;
  } while (fetch(ex, queues.of(round).count) > 0);
#else
  constexpr int kAhead = 8;
  for (int round = 0; *queues.of(round).count > 0; ++round) {
    const int* item = queues.of(round).items;
    const int last = std::exchange(*queues.of(round).count, 0) - 1;
    ex.forChunks(last + 1, [&](int, int begin, int end) MEANDER_FLAT {
      const Visit local = visit;
      const Frontier next(queues.of(round + 1));
      for (int k = begin; k < end; ++k) {
        expect(item[std::min(k + kAhead, last)], item[std::min(k + 2 * kAhead, last)]);
        local(item[k], 0, round, next);
      }
    });
  }
#endif
}

}  // namespace meander::kernels
