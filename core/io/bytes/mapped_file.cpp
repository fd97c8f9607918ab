#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <optional>

#include "core/io/bytes/byte_source.hpp"
#include "core/io/bytes/descriptor.hpp"
#include "core/io/bytes/shrink_guard.hpp"
#include "core/io/limits.hpp"

namespace meander::io {
namespace {

class MappedFile final : public ByteSource {
 public:
  MappedFile(const std::string& path, const Progress& progress) : path_(path), file_(openRegularFile(path, progress)) {
    const struct stat facts = status();
    if (facts.st_size == 0) throw InputError(path + ": the file is empty");
    size_ = static_cast<std::size_t>(facts.st_size);
    data_ = static_cast<char*>(mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file_->number(), 0));
    if (data_ == MAP_FAILED) failToOpen(path);
    guard_.emplace(data_, size_);
    opening_ = std::string_view(data_, size_).substr(0, kOpeningBytes);
  }
  ~MappedFile() override {
    guard_.reset();
    munmap(data_, size_);
  }

  std::string_view view(std::uint64_t offset, std::size_t length, const Progress&) override {
    offset = std::min<std::uint64_t>(offset, size_);
    // Pages that were read count as the process's memory until they are given back.
    if (std::max(offset, residentFrom_) - std::min(offset, residentFrom_) > kResidentBytes) {
      madvise(data_, size_, MADV_DONTNEED);
      residentFrom_ = offset;
    }
    return std::string_view(data_, size_).substr(offset, length);
  }

  double shareBefore(std::uint64_t offset) const override {
    return static_cast<double>(offset) / static_cast<double>(size_);
  }

  /// A file that only grows, as during a simulation, stays valid.
  void verify() const override {
    if (static_cast<std::size_t>(status().st_size) < size_ || !std::string_view(data_, size_).starts_with(opening_) ||
        guard_->tripped()) {
      throw InputError(path_ + ": the file has shrunk or been rewritten since it was opened; open it again");
    }
  }

  bool isFileItself() const override {
    struct stat named{};
    const struct stat mapped = status();
    return stat(path_.c_str(), &named) == 0 && named.st_dev == mapped.st_dev && named.st_ino == mapped.st_ino;
  }

 private:
  static constexpr std::size_t kResidentBytes = 32 * kMebibyte;
  static constexpr std::size_t kOpeningBytes = 4096;

  struct stat status() const {
    struct stat facts{};
    if (fstat(file_->number(), &facts) != 0) failToOpen(path_);
    return facts;
  }

  std::string path_;
  std::shared_ptr<const Descriptor> file_;
  char* data_ = nullptr;
  std::size_t size_ = 0;
  std::uint64_t residentFrom_ = 0;
  std::optional<ShrinkGuard> guard_;
  std::string opening_;
};

}  // namespace

std::unique_ptr<ByteSource> mapFile(const std::string& path, const Progress& progress) {
  return std::make_unique<MappedFile>(path, progress);
}

}  // namespace meander::io
