#pragma once

#include "core/io/parsing/cursor.hpp"

namespace meander::io {

/// All the bytes of a further file that a volume is made of, and a cursor to word its errors.
class WholeFile {
 public:
  /// Throws InputError, also for a pipe or a device, since a name that another file gives could make it wait for ever.
  WholeFile(std::string path, const Progress& progress);
  WholeFile(const WholeFile&) = delete;
  WholeFile& operator=(const WholeFile&) = delete;

  const Cursor& cursor() const { return cursor_; }
  std::string_view bytes() const { return bytes_; }
  /// Throws InputError if the file has changed since it was opened.
  void verify() const { source_->verify(); }

 private:
  std::string path_;
  Progress progress_;
  std::unique_ptr<ByteSource> source_;
  std::string_view bytes_;
  Cursor cursor_;
};

}  // namespace meander::io
