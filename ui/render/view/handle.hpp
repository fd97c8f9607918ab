#pragma once

namespace meander::render {

/// Names something that can be dragged along one axis: a face of the crop box, or a plane through an image.
struct Handle {
  enum class Kind { CropLow, CropHigh, Plane };

  Kind kind = Kind::Plane;
  int axis = 0;

  bool operator==(const Handle&) const = default;
};

}  // namespace meander::render
