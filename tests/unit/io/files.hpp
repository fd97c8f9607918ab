#pragma once

#include <QTemporaryDir>

#include "core/io/indexed_trajectory.hpp"
#include "tests/support/suites.hpp"

namespace meander::test {

using FramePointer = std::shared_ptr<const Frame>;

class ScratchFolder {
 public:
  std::string path() const { return folder_.path().toStdString(); }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes) const;

 private:
  QTemporaryDir folder_;
};

/// A file with these bytes, under a name that tells nothing of its format.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view bytes, const std::string& name = "input");
  const std::string& path() const { return path_; }

 private:
  ScratchFolder folder_;
  std::string path_;
};

class MemorySource : public io::ByteSource {
 public:
  explicit MemorySource(std::string_view bytes) : bytes_(bytes) {}
  std::string_view view(std::uint64_t offset, std::size_t length, const Progress&) override {
    return std::string_view(bytes_).substr(std::min<std::size_t>(offset, bytes_.size()), length);
  }
  double shareBefore(std::uint64_t offset) const override {
    return static_cast<double>(offset) / static_cast<double>(bytes_.size());
  }

 private:
  std::string bytes_;
};

std::string fileBytes(const std::filesystem::path& path);
/// Of a file in tests/data/formats.
std::string sampleBytes(const std::string& name);

/// `codec` is gzip, bzip2, xz or zstd.
std::string compressed(std::string_view bytes, const char* codec);
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string repeated(std::string_view text, std::size_t count);

std::shared_ptr<Trajectory> openBytes(std::string_view bytes, const ReadSettings& settings = {});
/// Every frame. Throws std::logic_error for one that breaks a rule of `Frame`.
std::vector<FramePointer> readFrames(Trajectory& trajectory);
std::vector<FramePointer> readBytes(std::string_view bytes, const ReadSettings& settings = {});

/// The message of the `Error` that `work` throws, or "no error".
std::string errorOf(const std::function<void()>& work);
std::string sentences(const std::vector<Notice>& notices);
/// Each atom's type, separated by spaces.
std::string typesOf(const Frame& frame, std::string AtomType::* part = &AtomType::name);
/// Of every voxel, with x fastest.
std::vector<double> valuesOf(const Frame& frame);
/// In all that an analysis uses.
bool sameStructure(const Frame& a, const Frame& b);

inline bool near(const Vec3& a, const Vec3& b, double tolerance = 1e-12) { return norm(a - b) <= tolerance; }

}  // namespace meander::test

#define QVERIFY_CONTAINS(text, part)                                                                            \
  do {                                                                                                          \
    const std::string& whole = (text);                                                                          \
    QVERIFY2(whole.find(part) != std::string::npos, ("no \"" + std::string(part) + "\" in: " + whole).c_str()); \
  } while (false)
