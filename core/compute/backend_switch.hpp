#pragma once

#include <functional>
#include <mutex>

#include "core/compute/backend.hpp"
#include "core/model/errors.hpp"
#include "core/model/notice.hpp"

namespace meander {

/// The back end in use: the chosen one, or its reserve once it has failed. Whatever was made on the back end that was
/// left must be made again. Safe on any thread.
class BackendSwitch {
 public:
  /// `onFallBack` gets the reason, on the thread whose work has failed.
  explicit BackendSwitch(std::shared_ptr<Backend> chosen, std::function<void(const std::string&)> onFallBack = {})
      : chosen_(std::move(chosen)), onFallBack_(std::move(onFallBack)) {}

  std::shared_ptr<Backend> current() const;
  /// Why the reserve is in use; else empty.
  std::string reason() const;

  /// False where there is no reserve left to turn to.
  bool fallBack(const DeviceError& error);
  /// To the chosen back end, if it was left only for lack of memory. After a fault, CUDA is lost to the process.
  void returnIfPossible();

 private:
  enum class State { Working, Full, Broken };

  const std::shared_ptr<Backend> chosen_;
  const std::function<void(const std::string&)> onFallBack_;
  mutable std::mutex mutex_;
  State state_ = State::Working;
  std::string reason_;
};

inline Notice fallbackNotice(const std::string& reason) {
  return Notice::info(Notice::Topic::Solver, "Computing on the CPU: " + reason + ".");
}

}  // namespace meander
