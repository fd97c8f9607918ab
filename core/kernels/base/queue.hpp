#pragma once

#include <array>

#include "core/kernels/base/buffer.hpp"

/// Lists of work that kernels append to, in no fixed order.
namespace meander::kernels {

/// In the executor's memory.
struct Queue {
  int* items;
  int* count;
};

/// The queues of work that goes in rounds. A round reads one count, adds to the next, and may clear the third.
struct RoundQueues {
  static constexpr int kCounts = 3;

  int* lists[2];
  int* counts;  ///< With one more, at which the blocks of a GPU meet.

  MEANDER_HD Queue of(int round) const { return {lists[round % 2], counts + round % kCounts}; }
};

/// Appends to a queue. The caller sees to it that the queue has room.
class Frontier {
 public:
  MEANDER_KERNEL explicit Frontier(const Queue& queue) : queue_(queue) {}

#ifdef __CUDACC__
  __device__ void push(int item) const { queue_.items[atomic::add(queue_.count, 1)] = item; }
#else
  Frontier(const Frontier&) = delete;
  Frontier& operator=(const Frontier&) = delete;
  ~Frontier() { flush(); }

  void push(int item) const { offer(item); }

  /// Pushes an item that is not negative, without a branch to foresee.
  void offer(int item) const {
    held_[size_] = item;
    size_ += item >= 0 ? 1 : 0;
    if (size_ == held_.size()) flush();
  }

 private:
  /// Cores that met at the count for every item would spend their time there.
  void flush() const {
    std::copy_n(held_.begin(), size_, queue_.items + atomic::add(queue_.count, static_cast<int>(size_)));
    size_ = 0;
  }

  mutable std::array<int, 1024> held_;
  mutable std::size_t size_ = 0;
#endif

 private:
  Queue queue_;
};

/// Appends choose(i) for each i below `n`, unless it is negative.
template <class Ex, class Choose>
void enqueueChosen(Ex& ex, int n, const Queue& queue, const Choose& choose) {
#ifdef __CUDACC__
  ex.enqueueChosen(n, queue.items, queue.count, choose);
#else
  ex.forChunks(n, [&](int, int begin, int end) MEANDER_FLAT {
    const Choose local = choose;
    const Frontier frontier(queue);
    for (int i = begin; i < end; ++i) frontier.offer(local(i));
  });
#endif
}

}  // namespace meander::kernels
