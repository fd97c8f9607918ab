#pragma once

#include <png.h>

#include "core/io/volumes/pixels.hpp"

namespace meander::io {

inline constexpr std::string_view kPngMagic = "\x89PNG\r\n\x1a\n";

/// libpng over bytes in memory. Palettes become RGB and depths below 8 bits become 8, since writers choose both anew
/// for each file.
class PngFile {
 public:
  /// Reads the header. The cursor words the errors; it and the bytes outlive the object.
  PngFile(const Cursor& cursor, std::string_view bytes);
  PngFile(const PngFile&) = delete;
  PngFile& operator=(const PngFile&) = delete;

  const PixelLayout& layout() const { return layout_; }
  /// Only once.
  void decode(const PixelSink& sink);

 private:
  struct Handles {
    png_structp png = nullptr;
    png_infop info = nullptr;
    ~Handles() { png_destroy_read_struct(&png, &info, nullptr); }
  };

  /// libpng leaves `calls` by a long jump when it fails, so they may hold nothing that has a destructor.
  void guarded(const std::function<void()>& calls);
  static void read(png_structp png, png_bytep buffer, std::size_t size);
  static void keepError(png_structp png, png_const_charp text);

  const Cursor& cursor_;
  std::string_view rest_;
  std::string error_;
  Handles handles_;
  PixelLayout layout_;
  int passes_ = 1;
};

}  // namespace meander::io
