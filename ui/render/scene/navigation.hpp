#pragma once

#include "ui/render/scene/projection.hpp"

/// What the user's gestures do to a camera. The scene has a geometry; drags and points are in the picture's points.
namespace meander::render {

/// As on a turntable about `camera.up`, stopping short of its poles.
Camera turnedByDrag(const Scene& scene, const Camera& camera, const QSizeF& picture, const QPointF& drag);
Camera pannedByDrag(const Scene& scene, const Camera& camera, const QSizeF& picture, const QPointF& drag);
/// Closes in on the atom under `point`, which stays where it is drawn.
Camera zoomedAt(const Scene& scene, const Camera& camera, const QSizeF& picture, const QPointF& point, double factor);
/// `share` of the way between two definite cameras.
Camera cameraBetween(const Camera& from, const Camera& to, double share);

}  // namespace meander::render
