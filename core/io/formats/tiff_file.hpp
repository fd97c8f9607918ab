#pragma once

#include <tiffio.h>

#include <cstdarg>
#include <memory>

#include "core/io/parsing/cursor.hpp"

namespace meander::io {

/// libtiff over bytes in memory, with its complaints kept instead of printed.
class TiffFile {
 public:
  /// Opens the first page. The cursor words the errors; it and the bytes outlive the object.
  TiffFile(const Cursor& cursor, std::string_view bytes);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* handle() const { return handle_.get(); }
  std::string_view bytes() const { return bytes_; }
  const Progress& progress() const { return cursor_.progress(); }
  /// False after the last page.
  bool nextPage();
  void rewind();

  /// A tag of the page, or its default, or else 0. `T` is the type that libtiff gives the tag.
  template <class T>
  T tag(std::uint32_t number) const {
    T value{};
    TIFFGetFieldDefaulted(handle(), number, &value);
    return value;
  }

  bool hasComplaint() const { return !error_.empty() || !warning_.empty(); }
  /// The first error or warning since the last call, or empty.
  std::string takeComplaint();
  /// Throws InputError, naming the page.
  [[noreturn]] void fail(std::string_view cause) const;
  /// Likewise, with libtiff's reason.
  [[noreturn]] void failOnDamage();

 private:
  static tmsize_t read(thandle_t self, void* buffer, tmsize_t size);
  static toff_t seek(thandle_t self, toff_t offset, int whence);
  static int keepComplaint(TIFF*, void* kept, const char* module, const char* format, va_list arguments);

  const Cursor& cursor_;
  std::string_view bytes_;
  std::uint64_t offset_ = 0;
  std::size_t page_ = 0;
  std::string error_;
  std::string warning_;
  std::unique_ptr<TIFF, void (*)(TIFF*)> handle_{nullptr, TIFFClose};
};

}  // namespace meander::io
