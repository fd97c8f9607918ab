#include "core/io/bytes/descriptor.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include <filesystem>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "core/io/limits.hpp"
#include "core/model/errors.hpp"

namespace meander::io {
namespace {

/// Returns 0 at the end. A named pipe that no program writes to yet is given two seconds.
std::size_t readFromPipe(const Descriptor& pipe, std::span<char> buffer, const std::string& path,
                         const Progress& progress) {
  constexpr int kPollMilliseconds = 100;
  const bool blocks = (fcntl(pipe.number(), F_GETFL) & O_NONBLOCK) == 0;
  for (int pollsWithoutWriter = 0; pollsWithoutWriter < 20;) {
    progress.throwIfStopped();
    pollfd request{pipe.number(), POLLIN, 0};
    const bool ready = poll(&request, 1, kPollMilliseconds) > 0;
    if (!ready && blocks) continue;
    const ssize_t count = read(pipe.number(), buffer.data(), buffer.size());
    if (count > 0 || (count == 0 && ready)) return static_cast<std::size_t>(count);
    if (count < 0 && errno != EAGAIN && errno != EINTR) failToOpen(path);
    if (count == 0) ++pollsWithoutWriter;
  }
  throw InputError(path + ": this is a pipe that no program writes to");
}

std::shared_ptr<const Descriptor> copyOfPipe(const Descriptor& pipe, const std::string& path,
                                             const Progress& progress) {
  const TemporaryFile copy(path);
  unlink(copy.path().c_str());  // At once, so that nothing is left if the program is killed while it waits.
  std::vector<char> buffer(kMebibyte);
  while (const std::size_t count = readFromPipe(pipe, buffer, path, progress)) copy.append({buffer.data(), count});
  return copy.descriptor();
}

}  // namespace

bool Descriptor::append(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = write(number_, bytes.data(), bytes.size());
    if (written <= 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

TemporaryFile::TemporaryFile(std::string original) : original_(std::move(original)) {
  std::error_code error;
  path_ = std::filesystem::temp_directory_path(error) / "meander-XXXXXX";
  const int number = error ? -1 : mkostemp(path_.data(), O_CLOEXEC);
  if (number < 0) fail();
  descriptor_ = std::make_shared<const Descriptor>(number);
}

void TemporaryFile::append(std::string_view bytes) const {
  if (!descriptor_->append(bytes)) fail();
}

void TemporaryFile::fail() const {
  throw InputError(fmt::format("{}: it cannot be copied to a temporary file: {}; TMPDIR names another folder",
                               original_, std::generic_category().message(errno)));
}

void failToOpen(const std::string& path) {
  throw InputError(fmt::format("{}: cannot be opened: {}", path, std::generic_category().message(errno)));
}

std::shared_ptr<const Descriptor> openRegularFile(const std::string& path, const Progress& progress) {
  // Without O_NONBLOCK, opening a named pipe waits for a writer, and cannot be cancelled.
  const int number =
      path == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (number < 0) failToOpen(path);
  auto file = std::make_shared<const Descriptor>(number);
  struct stat facts{};
  if (fstat(number, &facts) != 0) failToOpen(path);
  if (S_ISREG(facts.st_mode)) return file;
  if (S_ISDIR(facts.st_mode)) throw InputError(path + ": this is a folder, not a file");
  if (!S_ISFIFO(facts.st_mode) && !S_ISSOCK(facts.st_mode))
    throw InputError(path + ": this is a terminal or a device, not a file or a pipe");

  struct Copy {
    std::shared_ptr<const Descriptor> pipe;  ///< Kept open, so that no other pipe gets its number.
    std::shared_ptr<const Descriptor> bytes;
  };
  static std::mutex mutex;
  static std::map<std::pair<dev_t, ino_t>, Copy> copies;
  const std::scoped_lock lock(mutex);
  Copy& copy = copies[{facts.st_dev, facts.st_ino}];
  if (!copy.bytes) copy = {file, copyOfPipe(*file, path, progress)};
  return copy.bytes;
}

}  // namespace meander::io
