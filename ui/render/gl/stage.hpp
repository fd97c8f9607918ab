#pragma once

#include <memory>
#include <optional>

#include "ui/render/gl/drawing.hpp"
#include "ui/render/scene/field_path.hpp"

class vtkRenderWindow;

namespace meander::render {

/// What the last render came to.
struct DrawingReport {
  FieldPath fieldPath;
  QString failure;  ///< Why the atoms could not be drawn; else empty.
  std::int64_t atomsDrawn = 0;
};

/// VTK's scene in one window: the same for the view and for figures.
class Stage {
 public:
  explicit Stage(vtkRenderWindow& window);
  ~Stage();

  /// For the window's next render. Without a drawing there is only the background. Its alpha may be 0.
  void set(std::optional<Drawing> drawing, const QColor& background);
  const DrawingReport& report() const;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace meander::render
