#pragma once

#include <QString>

namespace meander::render {

/// How the field reaches the graphics card.
struct FieldPath {
  enum class Kind { None, Interop, Upload };

  Kind kind = Kind::None;  ///< `None` until a field has been drawn.
  QString reason;          ///< Why not interop.

  bool operator==(const FieldPath&) const = default;
};

}  // namespace meander::render
