#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string_view>

namespace meander {

/// A file that only ever shows what was committed. The first commit replaces the old file at a stroke, later ones
/// extend the new one, and what is left uncommitted is taken back. A device, a pipe or one of the process's own
/// descriptors (/dev/stdout) is written directly. Calls throw WriteError, naming the file and the cause.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  /// Continues an existing file after its first `keptBytes`, dropping the rest.
  OutputFile(std::filesystem::path path, std::uint64_t keptBytes);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// From now on, `write` throws Cancelled once a stop is requested.
  void cancelWith(std::stop_token stop) { stop_ = std::move(stop); }
  /// Not buffered: pass large pieces.
  void write(std::string_view bytes);
  void commit();

 private:
  void openReplacement();
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  std::filesystem::path target_;     ///< `path_` with its links followed; empty if written directly.
  std::filesystem::path temporary_;  ///< Until the first commit.
  std::stop_token stop_;
  int descriptor_ = -1;
  std::uint64_t written_ = 0;
  std::uint64_t committed_ = 0;
  std::uint64_t sentToDisk_ = 0;
};

inline constexpr std::string_view kStandardOutput = "/dev/stdout";

/// Replaces the file with `bytes`, or leaves it as it was.
void saveFile(const std::filesystem::path& path, std::string_view bytes);

/// The regular file, existing or not, that writing `path` replaces. Nothing for what is written directly.
std::optional<std::filesystem::path> replacedFile(const std::filesystem::path& path);

/// True if writing one path would change the other: they name one regular file, existing or not, by whatever links.
bool isSameFile(const std::filesystem::path& first, const std::filesystem::path& second);

/// In lower case, with its dot.
std::string extensionOf(const std::filesystem::path& path);

}  // namespace meander
