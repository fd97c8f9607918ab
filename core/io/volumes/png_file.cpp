#include "core/io/volumes/png_file.hpp"

#include <fmt/format.h>

#include <bit>

namespace meander::io {

PngFile::PngFile(const Cursor& cursor, std::string_view bytes) : cursor_(cursor), rest_(bytes) {
  const auto ignoreWarning = [](png_structp, png_const_charp) {};
  png_structp png = handles_.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, keepError, ignoreWarning);
  png_infop info = handles_.info = png_create_info_struct(png);
  if (info == nullptr) throw std::bad_alloc();
  guarded([&] {
    png_set_read_fn(png, this, read);
    // Text and colour profiles are of no use here, and may be compressed.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png, info);
  });
  layout_.width = png_get_image_width(png, info);
  layout_.height = png_get_image_height(png, info);
  checkDeflatedSize(cursor, png_get_rowbytes(png, info) * layout_.height, bytes.size());
  guarded([&] {
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE) png_set_palette_to_rgb(png);
    png_set_expand_gray_1_2_4_to_8(png);
    if constexpr (std::endian::native == std::endian::little) png_set_swap(png);
    passes_ = png_set_interlace_handling(png);
    png_read_update_info(png, info);
  });
  layout_.type.bits = png_get_bit_depth(png, info);
  layout_.channels = png_get_channels(png, info);
  // Interlaced images are held whole.
  checkUnpackedSize(cursor, passes_ > 1 ? layout_.rowBytes() * layout_.height : layout_.pixels(), bytes.size());
}

void PngFile::decode(const PixelSink& sink) {
  const std::size_t rowBytes = layout_.rowBytes();
  const std::size_t heldRows = passes_ > 1 ? layout_.height : 1;
  std::vector<char> rows(rowBytes * heldRows);
  for (int pass = 1; pass <= passes_; ++pass) {
    for (std::size_t y = 0; y < layout_.height; ++y) {
      cursor_.progress().throwIfStopped();
      char* row = &rows[y % heldRows * rowBytes];
      guarded([&] { png_read_row(handles_.png, reinterpret_cast<png_bytep>(row), nullptr); });
      if (pass == passes_) sink(row, layout_.width, y * layout_.width);
    }
  }
  guarded([&] { png_read_end(handles_.png, nullptr); });
}

void PngFile::guarded(const std::function<void()>& calls) {
  if (setjmp(png_jmpbuf(handles_.png)) != 0)
    throw InputError(cursor_.located(0, fmt::format("the file is damaged or cut off (libpng: {:?})", error_)));
  calls();
}

void PngFile::read(png_structp png, png_bytep buffer, std::size_t size) {
  std::string_view& rest = static_cast<PngFile*>(png_get_io_ptr(png))->rest_;
  if (rest.size() < size) png_error(png, "the file ends early");
  rest.remove_prefix(rest.copy(reinterpret_cast<char*>(buffer), size));
}

void PngFile::keepError(png_structp png, png_const_charp text) {
  static_cast<PngFile*>(png_get_error_ptr(png))->error_ = text;
  png_longjmp(png, 1);
}

}  // namespace meander::io
