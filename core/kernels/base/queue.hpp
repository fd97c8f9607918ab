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

struct NoForesight {
  MEANDER_KERNEL void operator()(int, int) const {}
};

/// Calls visit(item, lane, frontier) for each item of `from`, where the frontier appends to `to`. The CPU also calls
/// expect(soon, later) with two items still to come, so that their memory can be fetched in two steps.
template <class Ex, class Visit, class Expect>
void drain(Ex& ex, const Queue& from, const Queue& to, const Visit& visit, [[maybe_unused]] const Expect& expect) {
#ifdef __CUDACC__
  ex.template forEachQueued<Ex::kLanes>(
      from.count, MEANDER_LAMBDA(int k, int lane) { visit(from.items[k], lane, Frontier(to)); });
#else
  constexpr int kAhead = 8;
  const int last = *from.count - 1;
  ex.forChunks(last + 1, [&](int, int begin, int end) MEANDER_FLAT {
    const Visit local = visit;
    const Frontier frontier(to);
    for (int k = begin; k < end; ++k) {
      expect(from.items[std::min(k + kAhead, last)], from.items[std::min(k + 2 * kAhead, last)]);
      local(from.items[k], 0, frontier);
    }
  });
#endif
}

}  // namespace meander::kernels
