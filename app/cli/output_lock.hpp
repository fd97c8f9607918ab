#pragma once

#include <filesystem>

namespace meander::cli {

/// Keeps other Meander processes from writing an output. The output itself is replaced by renaming and may not exist
/// yet, so the lock is on a hidden file beside it. The system frees it however the process ends.
/// It holds nothing for a device or a pipe, or where the file system has no locks.
class OutputLock {
 public:
  /// Throws UsageError if another process holds it.
  explicit OutputLock(const std::filesystem::path& output);
  OutputLock(const OutputLock&) = delete;
  OutputLock& operator=(const OutputLock&) = delete;
  ~OutputLock();

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace meander::cli
