#pragma once

#include <QPainter>

#include "ui/render/scene/projection.hpp"
#include "ui/render/scene/scene.hpp"
#include "ui/render/view/handle.hpp"

/// The crop box and the knobs that drag its faces and an image's planes. Shown in the view, never in a figure. The
/// scene has a geometry.
namespace meander::render {

/// A handle on its rail, as one camera sees it.
struct Knob {
  Handle handle;
  Projection view;
  Vec3 start;       ///< Of the rail, in scene units.
  Vec3 rail;        ///< From there to its end.
  double fraction;  ///< Of the way along it.

  QPointF point() const { return view.pointOf(start + rail * fraction); }
  /// The fraction, from 0 to 1, once the knob has been dragged this far.
  double fractionAfter(const QPointF& drag) const;
};

/// Leaves out those whose rail is seen end on.
std::vector<Knob> knobsOf(const Scene& scene, const Projection& view);
std::optional<Knob> knobUnder(const Scene& scene, const Projection& view, const QPointF& point);

void paintKnobs(QPainter& painter, const Scene& scene, const Projection& view, std::optional<Handle> active);

}  // namespace meander::render
