#pragma once

#include <optional>
#include <string>

#include "core/io/formats/tiff_spacing.hpp"

namespace meander::io {

/// What ImageJ, SCIFIO, OME-TIFF or Python's tifffile say of a stack in its first page.
struct TiffDescription {
  /// The axis that the pages run along, if one is longer than 1.
  std::string pageAxis;
  std::optional<std::int64_t> pages;
  bool mayOmitPages = false;  ///< Its writer may list only the first page.
  VoxelEdges edges;
};

/// Throws InputError for a stack with more than three axes.
TiffDescription describeTiff(const TiffFile& file);

}  // namespace meander::io
