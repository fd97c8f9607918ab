#pragma once

#include <cstddef>

namespace meander::io {

/// Touching a mapped page that its file no longer has raises SIGBUS, as when a simulation restarts and truncates the
/// dump that is being read. While a guard lives, such pages of its mapping read as zeros instead.
class ShrinkGuard {
 public:
  ShrinkGuard(void* mapping, std::size_t size);
  ~ShrinkGuard();
  ShrinkGuard(const ShrinkGuard&) = delete;
  ShrinkGuard& operator=(const ShrinkGuard&) = delete;

  /// True if zeros were read in place of the file's bytes.
  bool tripped() const;

  struct Slot;

 private:
  Slot* slot_;
};

}  // namespace meander::io
