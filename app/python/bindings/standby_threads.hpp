#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>

namespace meander::python {

/// As `std::async`, but a thread stays for the next job. A new one costs a small sample a tenth of its time, and on a
/// busy machine waits out a whole time slice. The threads never end, so this must never be destroyed.
class StandbyThreads {
 public:
  /// No job waits for another: there is a further thread if all are busy.
  std::future<void> start(std::function<void()> job);

 private:
  struct Order {
    std::function<void()> job;
    std::promise<void> done;
  };

  [[noreturn]] void serve();

  std::mutex mutex_;
  std::condition_variable ordered_;
  std::deque<Order> orders_;
  std::size_t idle_ = 0;  ///< At least the number of orders.
};

}  // namespace meander::python
