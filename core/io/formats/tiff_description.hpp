#pragma once

#include <optional>
#include <string>

#include "core/io/formats/tiff_file.hpp"
#include "core/model/vec3.hpp"

namespace meander::io {

/// What ImageJ, OME-TIFF or Python's tifffile say of a stack in its first page.
struct TiffDescription {
  /// The axis that the pages run along, if one is longer than 1.
  std::string pageAxis;
  std::optional<std::int64_t> pages;
  bool mayOmitPages = false;  ///< Its writer may list only the first page.
  std::optional<Vec3> spacing;
  bool givesDepth = false;  ///< Else the z of `spacing` is 1.
  bool mixesUnits = false;  ///< The axes of `spacing` are not all in `lengthUnit`.
  std::string lengthUnit;
};

/// Throws InputError for a stack with more than three axes.
TiffDescription describeTiff(const TiffFile& file);

}  // namespace meander::io
