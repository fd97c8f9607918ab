#include "core/output/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <random>

#include "core/model/errors.hpp"

namespace meander {
namespace {

namespace fs = std::filesystem;

struct Destination {
  fs::path path;                  ///< Absolute and free of links; it need not exist.
  std::optional<int> descriptor;  ///< Where the way leads through /dev/fd.
};

Destination followLinks(const fs::path& start) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  const fs::path descriptors = fs::canonical("/dev/fd", error);
  fs::path path = fs::absolute(start, error);
  for (int link = 0; link < kMostLinks; ++link) {
    const fs::path folder = fs::canonical(path.parent_path(), error);
    if (error) break;
    const std::string name = path.filename();
    path = folder / name;
    int descriptor = 0;
    if (folder == descriptors &&
        std::from_chars(name.data(), name.data() + name.size(), descriptor).ec == std::errc()) {
      return {path, descriptor};
    }
    const fs::path next = fs::read_symlink(path, error);
    if (error) break;
    path = folder / next;
  }
  return {path};
}

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (const auto replaced = replacedFile(path_)) {
    target_ = *replaced;
    openReplacement();
  } else if (const auto own = followLinks(path_).descriptor; own || path_ == kStandardOutput) {
    // Opening it anew would lose the position that a redirection has.
    descriptor_ = ::fcntl(own.value_or(STDOUT_FILENO), F_DUPFD_CLOEXEC, 3);
  } else {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  }
  if (descriptor_ < 0) fail(errno);
}

OutputFile::OutputFile(fs::path path, std::uint64_t keptBytes)
    : path_(std::move(path)), target_(path_), written_(keptBytes), committed_(keptBytes) {
  if (::truncate(path_.c_str(), static_cast<off_t>(keptBytes)) != 0) fail(errno);
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (descriptor_ < 0) fail(errno);
}

OutputFile::~OutputFile() {
  if (!temporary_.empty()) {
    ::unlink(temporary_.c_str());
  } else if (!target_.empty() && written_ != committed_) {
    [[maybe_unused]] const int nothingMoreToTry = ::ftruncate(descriptor_, static_cast<off_t>(committed_));
  }
  ::close(descriptor_);
}

void OutputFile::openReplacement() {
  struct stat old{};
  const bool exists = ::stat(path_.c_str(), &old) == 0;
  if (exists ? ::access(path_.c_str(), W_OK) != 0 : errno != ENOENT) fail(errno);
  std::random_device random;
  temporary_ = target_.parent_path() / fmt::format(".meander-{:08x}{:08x}.tmp", random(), random());
  descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ >= 0 && exists) ::fchmod(descriptor_, old.st_mode & 0777);
}

void OutputFile::write(std::string_view bytes) {
  if (stop_.stop_requested()) throw Cancelled();
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail(errno);
    written_ += count;
    bytes.remove_prefix(count);
  }
  // The first commit waits for the disk, which can start meanwhile.
  constexpr std::uint64_t kStretch = 16 << 20;
  if (temporary_.empty() || written_ - sentToDisk_ < kStretch) return;
  ::sync_file_range(descriptor_, static_cast<off_t>(sentToDisk_), 0, SYNC_FILE_RANGE_WRITE);
  sentToDisk_ = written_;
}

void OutputFile::commit() {
  if (!temporary_.empty()) {
    if (::fsync(descriptor_) != 0 || ::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
    temporary_.clear();
  } else if (!target_.empty()) {
    // A network file system reports a full disk only when a descriptor is closed.
    if (::close(::dup(descriptor_)) != 0) fail(errno);
  }
  committed_ = written_;
}

void OutputFile::fail(int error) const {
  throw WriteError(fmt::format("cannot write {}: {}", path_ == kStandardOutput ? "standard output" : path_.string(),
                               std::generic_category().message(error)));
}

void saveFile(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

std::optional<fs::path> replacedFile(const fs::path& path) {
  const Destination destination = followLinks(path);
  std::error_code error;
  const bool isSpecial = fs::exists(path, error) && !fs::is_regular_file(path, error);
  if (path == kStandardOutput || destination.descriptor || isSpecial) return std::nullopt;
  return destination.path;
}

bool isSameFile(const fs::path& first, const fs::path& second) {
  std::error_code error;
  if (fs::exists(first, error)) return fs::is_regular_file(first, error) && fs::equivalent(first, second, error);
  return followLinks(first).path == followLinks(second).path;
}

std::string extensionOf(const fs::path& path) {
  std::string extension = path.extension();
  std::ranges::transform(extension, extension.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  return extension;
}

}  // namespace meander
