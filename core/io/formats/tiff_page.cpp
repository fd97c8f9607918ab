#include "core/io/formats/tiff_page.hpp"

#include <fmt/format.h>

#include "core/io/formats/tiff_description.hpp"
#include "core/io/limits.hpp"

namespace meander::io {
namespace {

/// Grey or RGB, and perhaps alpha.
int channelsOf(const TiffFile& file) {
  const int channels = file.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const auto photometric = file.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
  std::uint16_t extraCount = 0;
  const std::uint16_t* extras = nullptr;
  TIFFGetField(file.handle(), TIFFTAG_EXTRASAMPLES, &extraCount, &extras);
  const bool hasAlpha = extraCount == 1 && extras[0] != EXTRASAMPLE_UNSPECIFIED;
  const bool isGrey = channels == 1 || (channels == 2 && hasAlpha && photometric == PHOTOMETRIC_MINISBLACK);
  const bool isRgb = (channels == 3 || channels == 4) && photometric == PHOTOMETRIC_RGB;
  if (!isGrey && !isRgb) {
    file.fail(fmt::format("a pixel has {} channels that are not RGB; save the labels as greyscale or RGB", channels));
  }
  return channels;
}

/// Strip or tile `index`.
void readTiffBlock(TiffFile& file, const PixelLayout& page, std::size_t y, std::uint32_t index, std::span<char> block) {
  TIFF* tiff = file.handle();
  // libtiff makes up an offset of 0 for a block that is not listed, and would read the header as pixels.
  if (TIFFGetStrileOffset(tiff, index) == 0)
    file.fail(fmt::format("the file lists no data for row {} of {}", y + 1, page.words()));
  const auto read = TIFFIsTiled(tiff) != 0 ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  // A decoder that only warns may have made pixels up.
  if (read(tiff, index, block.data(), std::ssize(block)) != std::ssize(block) || file.hasComplaint())
    file.failOnDamage();
}

/// As `readTiffBlock`, for a page that keeps its channels apart. They are put side by side.
void readPlanarBlock(TiffFile& file, const PixelLayout& page, std::size_t y, std::uint32_t index,
                     std::span<char> block) {
  TIFF* tiff = file.handle();
  const std::uint32_t blocks = TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  const std::size_t size = page.type.bytesOf(1);
  std::vector<char> plane(block.size() / page.channels);
  for (int channel = 0; channel < page.channels; ++channel) {
    readTiffBlock(file, page, y, index + blocks / page.channels * channel, plane);
    for (std::size_t at = 0; at < plane.size(); at += size)
      std::copy_n(&plane[at], size, &block[at * page.channels + channel * size]);
  }
}

}  // namespace

bool findFullPage(TiffFile& file) {
  while ((file.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0) {
    if (!file.nextPage()) return false;
  }
  return true;
}

bool hasOnePage(TiffFile& file) {
  if (!findFullPage(file)) return false;
  const TiffDescription description = describeTiff(file);
  if (description.mayOmitPages && description.pages > 1) return false;
  if (file.nextPage() && findFullPage(file)) return false;
  file.rewind();
  return findFullPage(file);
}

PixelLayout tiffPageOf(const TiffFile& file) {
  if (file.tag<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1) file.fail("the page is itself a volume; save a page per slice");
  if (const auto scheme = file.tag<std::uint16_t>(TIFFTAG_COMPRESSION); TIFFIsCODECConfigured(scheme) == 0)
    file.fail(fmt::format("libtiff cannot unpack compression scheme {}; save the image with LZW or Deflate", scheme));

  PixelLayout page{file.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                   file.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH),
                   {.bits = file.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)},
                   channelsOf(file)};
  const auto format = file.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
  if (format == SAMPLEFORMAT_COMPLEXINT || format == SAMPLEFORMAT_COMPLEXIEEEFP)
    file.fail("the pixels are complex numbers; a volume needs integers or real numbers");
  if (format == SAMPLEFORMAT_INT) page.type.kind = SampleType::Kind::Signed;
  if (format == SAMPLEFORMAT_IEEEFP) page.type.kind = SampleType::Kind::Real;
  if (page.type.bits > 64 || !page.type.isReadable()) {
    file.fail(
        fmt::format("expected integers of up to 64 bits, or real numbers of 16, 32 or 64, found {}", page.words()));
  }
  if (page.channels > 1 && !(canHoldColour(page.type) && page.type.bits % 8 == 0))
    file.fail(fmt::format("expected colours of 8 or 16 bits to a channel, found {}", page.words()));
  // libtiff puts the bytes of the usual sizes in this machine's order, and leaves these as the file has them.
  page.type.swapped =
      page.type.bits % 8 == 0 && page.type.bits > 32 && page.type.bits < 64 && TIFFIsByteSwapped(file.handle()) != 0;
  return page;
}

Palette paletteOf(const TiffFile& file, const PixelLayout& page) {
  if (!canHoldColour(page.type)) return {};
  const auto photometric = file.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
  const std::size_t highest = (std::size_t{1} << page.type.bits) - 1;
  const std::uint16_t* red = nullptr;
  const std::uint16_t* green = nullptr;
  const std::uint16_t* blue = nullptr;
  Palette palette;
  if (photometric == PHOTOMETRIC_PALETTE && TIFFGetField(file.handle(), TIFFTAG_COLORMAP, &red, &green, &blue) != 0) {
    for (std::size_t value = 0; value <= highest; ++value) palette.push_back({red[value], green[value], blue[value]});
  } else if (photometric == PHOTOMETRIC_MINISWHITE) {
    for (std::size_t value = 0; value <= highest; ++value) {
      const auto grey = static_cast<std::uint16_t>((highest - value) * 0xffff / highest);
      palette.push_back({grey, grey, grey});
    }
  }
  return palette;
}

std::optional<Notice> paletteNotice(const TiffFile& file) {
  constexpr auto kTopic = Notice::Topic::File;
  const auto photometric = file.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC);
  if (photometric == PHOTOMETRIC_MINISWHITE)
    return Notice::info(kTopic, "The stored values are used, though viewers show this image's 0 as white.");
  if (photometric == PHOTOMETRIC_PALETTE)
    return Notice::info(kTopic, "The image has a palette; its indices are the values.");
  return std::nullopt;
}

void decodeTiffPage(TiffFile& file, const PixelLayout& page, const PixelSink& sink) {
  TIFF* tiff = file.handle();
  const bool tiled = TIFFIsTiled(tiff) != 0;
  const std::size_t width = tiled ? file.tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : page.width;
  const std::size_t height = tiled ? file.tag<std::uint32_t>(TIFFTAG_TILELENGTH)
                                   : std::min(file.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), page.height);
  const std::size_t rowBytes = page.type.bytesOf(width * page.channels);
  if (rowBytes == 0 || height == 0 || height > maxImageBytes(file.bytes().size()) / rowBytes)
    file.fail(fmt::format("a {} of {} × {} pixels cannot be right", tiled ? "tile" : "strip", width, height));

  const auto block = std::make_unique_for_overwrite<char[]>(rowBytes * height);
  const bool planar = page.channels > 1 && file.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const auto readBlock = planar ? readPlanarBlock : readTiffBlock;
  std::uint32_t index = 0;
  file.takeComplaint();
  for (std::size_t y = 0; y < page.height; y += height) {
    const std::size_t rows = std::min(height, page.height - y);
    const std::size_t size = rowBytes * (tiled ? height : rows);
    for (std::size_t x = 0; x < page.width; x += width) {
      file.progress().throwIfStopped();
      readBlock(file, page, y, index++, {block.get(), size});
      for (std::size_t row = 0; row < rows; ++row)
        sink(&block[row * rowBytes], std::min(width, page.width - x), (y + row) * page.width + x);
    }
  }
}

}  // namespace meander::io
