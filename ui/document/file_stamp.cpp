#include "ui/document/file_stamp.hpp"

#include <algorithm>
#include <fstream>

#include "core/io/file_names.hpp"
#include "core/io/trajectory.hpp"

namespace meander {
namespace {

/// Of the bytes just before `end`. A run that was started again has other positions there.
std::size_t tailHash(const std::string& path, std::int64_t end) {
  constexpr std::int64_t kTailBytes = 16384;
  std::string bytes(std::min(end, kTailBytes), '\0');
  std::ifstream(path, std::ios::binary).seekg(end - std::ssize(bytes)).read(bytes.data(), std::ssize(bytes));
  return std::hash<std::string>()(bytes);
}

std::vector<std::string> pathsBehind(const std::string& word) {
  std::error_code error;
  if (!std::filesystem::exists(word, error)) return io::filesMatching(word);
  if (!std::filesystem::is_directory(word, error)) return {word};
  // Not a simulation's log, which changes all the time.
  std::string patterns;
  for (const FormatInfo& format : readableFormats()) {
    if (format.name == "table") continue;
    for (const std::string& pattern : format.patterns) patterns += pattern + ' ';
  }
  return io::filesNamedLike(word, patterns);
}

}  // namespace

FileStamp::FileStamp(const std::vector<std::string>& words) {
  std::vector<std::string> paths;
  for (const std::string& word : words) std::ranges::move(pathsBehind(word), std::back_inserter(paths));
  io::sortNumerically(paths);
  for (const std::string& path : paths) {
    std::error_code error;
    const auto size = static_cast<std::int64_t>(std::filesystem::file_size(path, error));
    if (error) continue;
    const std::chrono::nanoseconds written = std::filesystem::last_write_time(path, error).time_since_epoch();
    files_.push_back({path, size, written.count()});
  }
  if (!files_.empty()) tail_ = tailHash(files_.back().path, files_.back().size);
}

bool FileStamp::continues(const FileStamp& earlier) const {
  if (earlier.files_.empty() || files_.size() < earlier.files_.size()) return false;
  if (!std::equal(earlier.files_.begin(), earlier.files_.end() - 1, files_.begin())) return false;
  const File& before = earlier.files_.back();
  const File& now = files_[earlier.files_.size() - 1];
  if (now == before) return true;
  return now.path == before.path && now.size > before.size && tailHash(now.path, before.size) == earlier.tail_;
}

}  // namespace meander
