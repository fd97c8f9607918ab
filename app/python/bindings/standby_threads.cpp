#include "app/python/bindings/standby_threads.hpp"

#include <thread>

namespace meander::python {

std::future<void> StandbyThreads::start(std::function<void()> job) {
  std::unique_lock lock(mutex_);
  if (idle_ == orders_.size()) {
    std::thread([this] { serve(); }).detach();
    ++idle_;
  }
  std::future<void> done = orders_.emplace_back(std::move(job)).done.get_future();
  lock.unlock();
  ordered_.notify_one();
  return done;
}

void StandbyThreads::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    ordered_.wait(lock, [&] { return !orders_.empty(); });
    Order order = std::move(orders_.front());
    orders_.pop_front();
    --idle_;
    lock.unlock();
    std::exception_ptr failure;
    try {
      order.job();
    } catch (...) {
      failure = std::current_exception();
    }
    // Idle before the caller hears, so that its next job finds this thread.
    lock.lock();
    ++idle_;
    if (failure) {
      order.done.set_exception(failure);
    } else {
      order.done.set_value();
    }
  }
}

}  // namespace meander::python
