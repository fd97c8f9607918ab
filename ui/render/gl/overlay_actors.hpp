#pragma once

#include <vtkNew.h>

#include "ui/render/gl/drawing.hpp"

class vtkActor;
class vtkRenderer;

namespace meander::render {

/// The cell, electrodes, tubes and arrows, as VTK's own actors.
class OverlayActors {
 public:
  /// Each renderer draws over all of the one before.
  OverlayActors(vtkRenderer& back, vtkRenderer& main, vtkRenderer& front);
  ~OverlayActors();

  /// Hides them all for null.
  void update(const Drawing* drawing);

 private:
  void updateOutlines(const Drawing& drawing);
  void updateFlow(const Scene& scene);

  vtkRenderer& main_;
  vtkRenderer& front_;
  vtkNew<vtkActor> outlines_;
  vtkNew<vtkActor> plates_;
  vtkNew<vtkActor> tubes_;
  vtkNew<vtkActor> arrows_;
  Scene flowScene_;  ///< What the tubes and arrows were last built from.
};

}  // namespace meander::render
