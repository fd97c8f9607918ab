#include "core/io/bytes/local_file.hpp"

#include <filesystem>

#include "core/io/limits.hpp"

namespace meander::io {

LocalFile::LocalFile(ByteSource& source, const std::string& path, const Progress& progress) : path_(path) {
  if (source.isFileItself()) return;
  copy_.emplace(path);
  for (std::uint64_t offset = 0;;) {
    const std::string_view part = source.view(offset, kMebibyte, progress);
    if (part.empty()) break;
    copy_->append(part);
    progress.report("Unpacking", source.shareBefore(offset));
    offset += part.size();
  }
}

std::uint64_t LocalFile::size() const {
  std::error_code error;
  const std::uint64_t bytes = std::filesystem::file_size(path(), error);
  return error ? 0 : bytes;
}

}  // namespace meander::io
