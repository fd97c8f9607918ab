#include "ui/render/view/markings.hpp"

#include <QFontMetricsF>

#include "ui/render/charts/ticks.hpp"
#include "ui/render/scene/appearance.hpp"
#include "ui/render/view/legend.hpp"

namespace meander::render {
namespace {

void paintCentredText(QPainter& painter, const QPointF& centre, const QString& text) {
  painter.drawText(QRectF(centre, centre), Qt::AlignCenter | Qt::TextDontClip, text);
}

QString lengthText(const Scene& scene, double length) {
  return (typesetNumber(length, 4) + u' ' + scene.style.lengthUnit).trimmed();
}

void paintLength(QPainter& painter, const Scene& scene, const Projection& view, const Electrodes& electrodes) {
  const Geometry& geometry = *scene.geometry;
  const Vec3 start = outermostEdgeStart(scene, view, electrodes.axis);
  const Vec3 along = geometry.cell.vectors[electrodes.axis];
  const auto pointAt = [&](double fraction) { return view.pointOf(start + along * fraction); };
  const QLineF edge(pointAt(0), pointAt(1));
  if (edge.length() < 40 || std::min(view.depthOf(start), view.depthOf(start + along)) < view.nearDepth) return;
  const QLineF normal = edge.normalVector().unitVector();
  QPointF outward(normal.dx(), normal.dy());
  if (QPointF::dotProduct(outward, edge.center() - view.pointOf(electrodeCell(scene, electrodes.axis).centre())) < 0)
    outward = -outward;
  const double gap = 7 + std::min(Sizes(scene).largestAtom * view.scaleAt(view.distance), 12.0);

  const double bottom = electrodeFraction(geometry, electrodes.axis, electrodes.bottomHeight);
  const double top = electrodeFraction(geometry, electrodes.axis, electrodes.topHeight);
  // Where the sample straddles the periodic face, L runs out through that face and in again.
  const double meeting = (bottom + top) / 2;
  const std::array pieces{QLineF(pointAt(top > bottom ? meeting : 1), pointAt(bottom)).translated(outward * gap),
                          QLineF(pointAt(top > bottom ? meeting : 0), pointAt(top)).translated(outward * gap)};
  painter.setPen(QPen(electrodeColour(scene.style.background), 1.1, Qt::SolidLine, Qt::FlatCap));
  for (const QLineF& piece : pieces) {
    paintArrow(painter, piece, 8);
    painter.drawLine(QLineF(piece.p2() - outward * (gap - 2), piece.p2() + outward * 4));
  }
  const QPointF middle =
      top > bottom ? pieces[0].p1() : pieces[pieces[0].length() > pieces[1].length() ? 0 : 1].center();
  const double degrees = std::fmod(edge.angle() + 89.5, 180) - 89.5;
  painter.save();
  painter.translate(middle + outward * (0.8 * kTextHeight));
  painter.rotate(-degrees);
  painter.setFont(annotationFont());
  paintCentredText(painter, {},
                   QStringLiteral("L = ") + lengthText(scene, electrodes.topHeight - electrodes.bottomHeight));
  painter.restore();
}

/// A dashed line between two atoms, with its length.
void paintDistance(QPainter& painter, const Scene& scene, const Projection& view, std::span<const std::int32_t> atoms) {
  const Geometry& geometry = *scene.geometry;
  if (voxelCounts(scene) || std::ranges::min(atoms) < 0 || std::ranges::max(atoms) >= std::ssize(geometry.atoms))
    return;
  const Vec3 from = geometry.atoms[geometry.slotOf[atoms[0]]].place();
  const Vec3 to = geometry.atoms[geometry.slotOf[atoms[1]]].place();
  if (std::min(view.depthOf(from), view.depthOf(to)) <= view.nearDepth) return;
  const QLineF line(view.pointOf(from), view.pointOf(to));
  for (const QPen& pen : {QPen(QColor(255, 255, 255, 210), 3.2), QPen(kAccent, 1.6, Qt::DashLine)}) {
    painter.setPen(pen);
    painter.drawLine(line);
  }
  const QString text = lengthText(scene, norm(to - from) * geometry.unit);
  painter.setFont(annotationFont(true));
  QRectF label(0, 0, QFontMetricsF(painter.font()).horizontalAdvance(text) + 12, kTextHeight + 6);
  label.moveCenter(line.center() - QPointF(0, line.length() < 2 * label.width() ? 2 * kTextHeight : 0));
  painter.setPen(QPen(kAccent, 1));
  painter.setBrush(Qt::white);
  painter.drawRoundedRect(label, 4, 4);
  painter.setPen(inkOn(Qt::white));
  paintCentredText(painter, label.center(), text);
}

/// The first atom's ring is the boldest.
void paintRings(QPainter& painter, const Scene& scene, const Projection& view, std::span<const std::int32_t> atoms) {
  const Geometry& geometry = *scene.geometry;
  const Sizes sizes(scene);
  const auto counts = voxelCounts(scene);
  const Grid grid{geometry.cell, counts.value_or(Triple<int>{})};
  painter.setBrush(Qt::NoBrush);
  for (auto index = std::ssize(atoms) - 1; index >= 0; --index) {
    if (atoms[index] < 0 || atoms[index] >= (counts ? grid.voxelCount() : std::ssize(geometry.atoms))) continue;
    Vec3 place{};
    double size = grainOf(scene) / 2;
    if (counts) {
      place = grid.centreOf(voxelWithIndex(*counts, atoms[index]));
    } else {
      const std::int32_t slot = geometry.slotOf[atoms[index]];
      place = geometry.atoms[slot].place();
      size = sizes.of(geometry.atoms[slot], geometry.tags[slot]);
    }
    if (view.depthOf(place) <= view.nearDepth) continue;
    const double radius = std::max(size * view.scaleAt(view.depthOf(place)), 4.0);
    const double width = index == 0 ? 2.4 : 1.2;
    for (const QPen& pen : {QPen(QColor(255, 255, 255, 210), width + 1.6), QPen(kAccent, width)}) {
      painter.setPen(pen);
      painter.drawEllipse(view.pointOf(place), radius, radius);
    }
  }
}

}  // namespace

Vec3 outermostEdgeStart(const Scene& scene, const Projection& view, int axis) {
  const Cell whole = electrodeCell(scene, axis);
  const Vec3 along = scene.geometry->cell.vectors[axis];
  const QPointF centre = view.pointOf(whole.centre() - (whole.vectors[axis] - along) * 0.5);
  Vec3 best = whole.origin;
  double farthest = -kInfinity;
  for (int edge = 0; edge < 4; ++edge) {
    const Vec3 start =
        whole.origin + whole.vectors[(axis + 1) % 3] * (edge & 1) + whole.vectors[(axis + 2) % 3] * (edge >> 1);
    const QLineF line(view.pointOf(start), view.pointOf(start + along));
    const QLineF across = line.normalVector().unitVector();
    const QPointF away = line.center() - centre;
    const double distance =
        std::abs(away.x() * across.dx() + away.y() * across.dy()) + 0.05 * away.y() - 0.01 * away.x();
    if (distance > farthest) {
      farthest = distance;
      best = start;
    }
  }
  return best;
}

void paintArrow(QPainter& painter, const QLineF& line, double headLength) {
  if (line.length() < 1) return;
  const QPointF forward = (line.p2() - line.p1()) / line.length();
  const QPointF neck = line.p2() - forward * std::min(headLength, line.length());
  const QPointF wing = QPointF(-forward.y(), forward.x()) * (0.38 * headLength);
  painter.drawLine(QLineF(line.p1(), neck + forward * 0.5));
  painter.save();
  painter.setBrush(painter.pen().color());
  painter.setPen(Qt::NoPen);
  painter.drawPolygon(QPolygonF({line.p2(), neck + wing, neck - wing}));
  painter.restore();
}

double paintTripod(QPainter& painter, const QRectF& area, const Scene& scene, const Projection& view) {
  constexpr double kArm = 29;
  constexpr double kSide = 2 * (kArm + kTextHeight);
  const QPointF origin(area.center().x(), area.bottom() - kSide / 2);
  std::array axes{0, 1, 2};
  std::ranges::sort(axes, std::greater{}, [&](int axis) { return view.forward[axis]; });
  painter.setFont(annotationFont(true));
  for (const int axis : axes) {
    const QColor colour = axisColour(axis, scene.style.background);
    const QPointF arm = QPointF(view.right[axis], -view.up[axis]) * kArm;
    const double length = std::hypot(arm.x(), arm.y());
    painter.setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap));
    if (length > 5) {
      paintArrow(painter, {origin, origin + arm}, 9);
    } else {
      painter.setBrush(view.forward[axis] < 0 ? colour : scene.style.background);
      painter.drawEllipse(origin, 2.5, 2.5);
    }
    const QPointF label = length > 5 ? arm * (1 + 8 / length) : QPointF(-9, 9);
    paintCentredText(painter, origin + label - QPointF(0, 1), QString(QLatin1Char(axisName(axis))));
  }
  return kSide;
}

double paintScaleBar(QPainter& painter, const QRectF& area, const Scene& scene, const Projection& view) {
  const double pointsPerLength = view.scaleAt(view.distance) / scene.geometry->unit;
  const double length = roundBelow(area.width() / pointsPerLength);
  const double width = length * pointsPerLength;
  const QColor ink = inkOn(scene.style.background);
  painter.fillRect(QRectF(area.center().x() - width / 2, area.bottom() - 4, width, 3.5), ink);
  painter.setPen(ink);
  painter.setFont(annotationFont());
  paintCentredText(painter, {area.center().x(), area.bottom() - 14}, lengthText(scene, length));
  return 28;
}

void paintSampleMarks(QPainter& painter, const Scene& scene, const Projection& view) {
  painter.save();
  painter.setClipRect(QRectF({}, view.size));
  const Overlays& overlays = scene.overlays;
  if (const auto& electrodes = overlays.electrodes; electrodes && electrodes->topHeight > electrodes->bottomHeight) {
    paintLength(painter, scene, view, *electrodes);
  }
  if (overlays.highlighted && overlays.highlighted->size() <= kMostRings)
    paintRings(painter, scene, view, *overlays.highlighted);
  if (overlays.highlighted && overlays.highlighted->size() == 2)
    paintDistance(painter, scene, view, *overlays.highlighted);
  painter.restore();
}

}  // namespace meander::render
