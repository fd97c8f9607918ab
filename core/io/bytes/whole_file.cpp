#include "core/io/bytes/whole_file.hpp"

#include <filesystem>

namespace meander::io {
namespace {

std::unique_ptr<ByteSource> mapRegularFile(const std::string& path, const Progress& progress) {
  std::error_code error;
  if (path == "-" || std::filesystem::is_other(path, error)) throw InputError(path + ": this is not a regular file");
  return mapFile(path, progress);
}

}  // namespace

WholeFile::WholeFile(std::string path, const Progress& progress)
    : path_(std::move(path)),
      progress_(progress),
      source_(mapRegularFile(path_, progress)),
      bytes_(source_->view(0, Cursor::kUnbounded, progress)),
      cursor_(*source_, path_, {}, progress_, bytes_.size()) {}

}  // namespace meander::io
