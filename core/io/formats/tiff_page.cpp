#include "core/io/formats/tiff_page.hpp"

#include <fmt/format.h>

#include "core/io/limits.hpp"

namespace meander::io {

std::string TiffPage::words() const {
  constexpr std::array kKinds{"unsigned integers", "signed integers", "real numbers"};
  return fmt::format("{} × {} pixels of {}-bit {}", width, height, type.bits, kKinds[static_cast<int>(type.kind)]);
}

TiffPage tiffPageOf(const TiffFile& file) {
  if (const auto samples = file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL); samples != 1) {
    file.fail(
        fmt::format("a pixel has {} channels, as in a colour image; save the labels as greyscale, one value to a "
                    "pixel",
                    samples));
  }
  if (file.tag<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1) file.fail("the page is itself a volume; save a page per slice");
  if (const auto scheme = file.tag<std::uint16_t>(TIFFTAG_COMPRESSION); TIFFIsCODECConfigured(scheme) == 0)
    file.fail(fmt::format("libtiff cannot unpack compression scheme {}; save the image with LZW or Deflate", scheme));

  TiffPage page{file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                file.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                {.bits = file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)}};
  const auto format = file.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  if (format == SAMPLEFORMAT_COMPLEXINT || format == SAMPLEFORMAT_COMPLEXIEEEFP)
    file.fail("the pixels are complex numbers; a volume needs integers or real numbers");
  if (format == SAMPLEFORMAT_INT) page.type.kind = SampleType::Kind::Signed;
  if (format == SAMPLEFORMAT_IEEEFP) page.type.kind = SampleType::Kind::Real;
  if (page.type.bits > 64 || !page.type.isReadable()) {
    file.fail(
        fmt::format("expected integers of up to 64 bits, or real numbers of 16, 32 or 64, found {}", page.words()));
  }
  // libtiff puts the bytes of the usual sizes in this machine's order, and leaves these as the file has them.
  page.type.swapped =
      page.type.bits % 8 == 0 && page.type.bits > 32 && page.type.bits < 64 && TIFFIsByteSwapped(file.handle()) != 0;
  return page;
}

void decodeTiffPage(TiffFile& file, const TiffPage& page, Segmenter& segmenter, std::uint8_t* open) {
  TIFF* tiff = file.handle();
  const bool tiled = TIFFIsTiled(tiff) != 0;
  const std::size_t width = tiled ? file.tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : page.width;
  const std::size_t height = tiled ? file.tag<std::uint32_t>(TIFFTAG_TILELENGTH)
                                   : std::min(file.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), page.height);
  const std::size_t rowBytes = page.type.bytesOf(width);
  if (rowBytes == 0 || height == 0 || height > maxImageBytes(file.bytes().size()) / rowBytes)
    file.fail(fmt::format("a {} of {} × {} pixels cannot be right", tiled ? "tile" : "strip", width, height));

  const auto block = std::make_unique_for_overwrite<char[]>(rowBytes * height);
  std::uint32_t index = 0;
  file.takeComplaint();
  for (std::size_t y = 0; y < page.height; y += height) {
    const std::size_t rows = std::min(height, page.height - y);
    const auto size = static_cast<tmsize_t>(rowBytes * (tiled ? height : rows));
    for (std::size_t x = 0; x < page.width; x += width) {
      file.progress().throwIfStopped();
      // libtiff makes up an offset of 0 for a block that is not listed, and would read the header as pixels.
      if (TIFFGetStrileOffset(tiff, index) == 0)
        file.fail(fmt::format("the file lists no data for row {} of {}", y + 1, page.words()));
      // A decoder that only warns may have made pixels up.
      if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, index++, block.get(), size) != size ||
          file.hasComplaint()) {
        file.failOnDamage();
      }
      for (std::size_t row = 0; row < rows; ++row)
        segmenter.classify(&block[row * rowBytes], std::min(width, page.width - x), open + (y + row) * page.width + x);
    }
  }
}

}  // namespace meander::io
