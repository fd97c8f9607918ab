#pragma once

#include <optional>

#include "core/io/bytes/byte_source.hpp"
#include "core/io/bytes/descriptor.hpp"

namespace meander::io {

/// A source's bytes under a name, for a library that opens files itself. That is the source's own file, or a temporary
/// copy of what was unpacked or came through a pipe.
class LocalFile {
 public:
  /// Throws InputError, LimitError or Cancelled.
  LocalFile(ByteSource& source, const std::string& path, const Progress& progress);

  const std::string& path() const { return copy_ ? copy_->path() : path_; }
  std::uint64_t size() const;

 private:
  std::string path_;
  std::optional<TemporaryFile> copy_;
};

}  // namespace meander::io
