#pragma once

#include "ui/render/gl/drawing.hpp"
#include "ui/render/gl/gl_array.hpp"
#include "ui/render/scene/field_path.hpp"

namespace meander::render {

/// One float per atom or voxel. The GPU back end writes it where it can; otherwise the same buffer is filled from the
/// host.
class FieldBuffer {
 public:
  /// Throws DeviceError if the field can be had by neither path.
  void update(const std::shared_ptr<const FieldSnapshot>& field, const FieldSource& source);

  const GlArray& values() const { return values_; }
  const FieldPath& path() const { return path_; }

 private:
  void choosePath();
  void fallBack(const QString& reason);

  GlArray values_{GL_R32F};
  FieldSource source_;
  std::unique_ptr<SharedGlBuffer> shared_;  ///< Declared after the buffer, which must outlive it.
  std::shared_ptr<const FieldSnapshot> held_;
  std::vector<float> staging_;
  FieldPath path_;
};

}  // namespace meander::render
