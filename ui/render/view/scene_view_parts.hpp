#pragma once

#include <QTimer>
#include <QVariantAnimation>

#include "ui/render/gl/drawing.hpp"
#include "ui/render/view/knobs.hpp"
#include "ui/render/view/scene_view.hpp"
#include "ui/render/view/slice_handle.hpp"

namespace meander::render {

class Canvas;

struct SceneView::Parts {
  /// A held mouse button.
  struct Drag {
    QPointF start;
    QPointF last;
    bool moved = false;
    std::optional<SliceHandle> slice;  ///< As it was when grabbed; likewise the next.
    std::optional<Knob> knob;
  };

  Scene scene;
  Camera camera;
  int legendWidth = 0;
  Fit leastFit;
  FieldSource fieldSource;
  OcclusionTracker occlusion;

  Canvas* canvas = nullptr;  ///< Null without OpenGL.
  QWidget* overlay = nullptr;
  QTimer* occlusionPoll = nullptr;
  FieldPath fieldPath;
  QString failure;
  int lossesInARow = 0;

  std::optional<Drag> drag;
  bool sliceHovered = false;
  std::optional<Handle> hoveredHandle;
  QVariantAnimation flight;
  Camera flightStart;
  Camera flightEnd;
};

}  // namespace meander::render
