#pragma once

#include <mutex>
#include <optional>
#include <utility>

namespace meander {

/// Holds only the latest value, so that a fast writer never floods a slow reader. Safe on any thread.
template <class T>
class Mailbox {
 public:
  void put(T value) {
    const std::scoped_lock lock(mutex_);
    value_ = std::move(value);
  }

  std::optional<T> take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(value_, std::nullopt);
  }

  bool empty() const {
    const std::scoped_lock lock(mutex_);
    return !value_;
  }

 private:
  mutable std::mutex mutex_;
  std::optional<T> value_;
};

}  // namespace meander
