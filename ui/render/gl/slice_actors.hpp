#pragma once

#include <vtkNew.h>

#include "ui/render/gl/drawing.hpp"

class vtkActor;
class vtkRenderer;

namespace meander::render {

/// The planes through an image, as textured rectangles. They are not lit, so their colours are the legend's.
class SliceActors {
 public:
  explicit SliceActors(vtkRenderer& renderer);
  ~SliceActors();

  /// Hides them all for null.
  void update(const Drawing* drawing);

 private:
  std::array<vtkNew<vtkActor>, 3> planes_;
  std::array<qint64, 3> shownPictures_{};  ///< By their cache keys.
};

}  // namespace meander::render
