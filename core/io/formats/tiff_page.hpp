#pragma once

#include "core/io/formats/tiff_file.hpp"
#include "core/io/volumes/pixels.hpp"

namespace meander::io {

/// Moves on from a thumbnail or a mask. False if no other page follows.
bool findFullPage(TiffFile& file);

/// Of a file at its first page, which it leaves at its first full page. Thumbnails and masks do not count.
bool hasOnePage(TiffFile& file);

/// Of the file's current page. Throws InputError unless each pixel is one readable number, or a colour.
PixelLayout tiffPageOf(const TiffFile& file);

Palette paletteOf(const TiffFile& file, const PixelLayout& page);

/// For a page whose stored values are not what viewers show.
std::optional<Notice> paletteNotice(const TiffFile& file);

/// Decodes the current page's strips or tiles.
void decodeTiffPage(TiffFile& file, const PixelLayout& page, const PixelSink& sink);

}  // namespace meander::io
