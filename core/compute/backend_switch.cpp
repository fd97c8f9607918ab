#include "core/compute/backend_switch.hpp"

namespace meander {

std::shared_ptr<Backend> BackendSwitch::current() const {
  const std::scoped_lock lock(mutex_);
  return state_ == State::Working ? chosen_ : chosen_->reserve();
}

std::string BackendSwitch::reason() const {
  const std::scoped_lock lock(mutex_);
  return state_ == State::Working ? "" : reason_;
}

bool BackendSwitch::fallBack(const DeviceError& error) {
  std::unique_lock lock(mutex_);
  if (state_ != State::Working || !chosen_->reserve()) return false;
  state_ = dynamic_cast<const DeviceMemoryError*>(&error) != nullptr ? State::Full : State::Broken;
  // An estimate's advice on settings is of no use here; the reserve gives its own if it has no room either.
  reason_ = state_ == State::Full ? "the GPU's memory has run out" : error.what();
  const std::string reason = reason_;
  lock.unlock();
  if (onFallBack_) onFallBack_(reason);
  return true;
}

void BackendSwitch::returnIfPossible() {
  const std::scoped_lock lock(mutex_);
  if (state_ == State::Full) state_ = State::Working;
}

}  // namespace meander
