#include "app/cli/output_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "core/model/errors.hpp"
#include "core/output/digest.hpp"
#include "core/output/output_file.hpp"

namespace meander::cli {
namespace {

int openLockFile(const std::filesystem::path& path) {
  // NFS locks only what is open for writing. Elsewhere, reading is enough for another user's file.
  const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  return descriptor >= 0 ? descriptor : ::open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
}

bool stillHasName(int descriptor, const std::filesystem::path& path) {
  struct stat named{};
  struct stat opened{};
  return ::stat(path.c_str(), &named) == 0 && ::fstat(descriptor, &opened) == 0 && named.st_ino == opened.st_ino;
}

}  // namespace

OutputLock::OutputLock(const std::filesystem::path& output) {
  // Bounded, for file systems whose inode numbers do not last.
  constexpr int kMostAttempts = 100;
  const auto target = replacedFile(output);
  if (!target) return;
  // A digest, since the output's name may already be as long as a name can be.
  path_ = target->parent_path() / fmt::format(".meander-{}.lock", digestOf(target->filename().string()));
  for (int attempt = 1;; ++attempt) {
    descriptor_ = openLockFile(path_);
    if (descriptor_ < 0) return;  // If the output cannot be written either, that failure says why.
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) return;
      ::close(descriptor_);
      throw UsageError(
          fmt::format("another process is writing {}. Wait for it to end, or name another output; to share one run "
                      "among processes, start them with mpirun.",
                      output.string()));
    }
    // The last holder may have removed the file between our opening and locking it.
    if (stillHasName(descriptor_, path_) || attempt == kMostAttempts) return;
    ::close(descriptor_);
  }
}

OutputLock::~OutputLock() {
  if (descriptor_ < 0) return;
  ::unlink(path_.c_str());
  ::close(descriptor_);
}

}  // namespace meander::cli
