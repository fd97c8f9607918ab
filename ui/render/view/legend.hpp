#pragma once

#include <QPainter>

#include "ui/render/scene/scene.hpp"

/// The column beside the sample: legends from its top, the scale bar and the tripod at its foot. It is laid out in
/// points of the picture, in which text is `kTextHeight` high whatever the picture's size in pixels.
namespace meander::render {

struct Projection;

inline constexpr double kTextHeight = 13;

/// Unhinted, so that text takes the same room at any scale.
QFont annotationFont(bool bold = false);

/// 0 if the scene puts nothing there.
double legendColumnWidth(const Scene& scene);

void paintLegendColumn(QPainter& painter, const QRectF& column, const Scene& scene, const Projection& view);

}  // namespace meander::render
