#pragma once

#include <QPainter>

#include "ui/render/scene/projection.hpp"
#include "ui/render/scene/scene.hpp"

/// Flat marks that follow the camera, in points of the picture. The scene has a geometry.
namespace meander::render {

/// These two stand at the foot of `area`, and return the height that they took.
double paintTripod(QPainter& painter, const QRectF& area, const Scene& scene, const Projection& view);
double paintScaleBar(QPainter& painter, const QRectF& area, const Scene& scene, const Projection& view);

/// The dimension line of L, and rings around highlighted atoms.
void paintSampleMarks(QPainter& painter, const Scene& scene, const Projection& view);

/// Of the cell's four edges along `axis`, the start of the one drawn farthest from its centre, and low by preference.
Vec3 outermostEdgeStart(const Scene& scene, const Projection& view, int axis);

/// With its head at the line's second point, in the pen's colour.
void paintArrow(QPainter& painter, const QLineF& line, double headLength);

}  // namespace meander::render
