#pragma once

#include "core/io/formats/tiff_file.hpp"
#include "core/io/parsing/voxels.hpp"

namespace meander::io {

struct TiffPage {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  SampleType type;

  bool operator==(const TiffPage&) const = default;
  std::size_t pixels() const { return std::size_t{width} * height; }
  std::size_t rowBytes() const { return type.bytesOf(width); }
  /// Such as "20 × 30 pixels of 8-bit unsigned integers".
  std::string words() const;
};

/// Of the file's current page. Throws InputError unless it holds one readable number per pixel.
TiffPage tiffPageOf(const TiffFile& file);

/// Decodes the current page's strips or tiles into `open`, row by row.
void decodeTiffPage(TiffFile& file, const TiffPage& page, Segmenter& segmenter, std::uint8_t* open);

}  // namespace meander::io
