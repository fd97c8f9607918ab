#pragma once

#include <QRectF>

#include "ui/render/scene/occlusion.hpp"
#include "ui/render/scene/projection.hpp"

namespace meander::render {

/// Where a field may come from without a trip through the host.
struct FieldSource {
  std::shared_ptr<Backend> backend;
  bool uploadForced = false;

  bool operator==(const FieldSource&) const = default;
};

/// All that one render needs. The scene has a geometry.
struct Drawing {
  Scene scene;
  Projection view;
  QRectF part;  ///< Of the view's picture: what fills the viewport.
  std::shared_ptr<const Occlusion> occlusion;
  bool occlusionStale = false;
  FieldSource fieldSource;
  /// The picture will soon be replaced, so atoms that barely show may be left out.
  bool moving = false;
  /// For motion where that is not enough: spheres are flat at any size, and bonds that barely show are left out.
  bool draft = false;

  /// Whether spheres hide each other as flat discs would, which takes half the time. Of small ones that hardly shows.
  bool flatSpheres() const {
    constexpr double kWidestUnnoticed = 8;  // In the picture's units.
    return draft || (moving && 2 * Sizes(scene).largestAtom * view.scaleAt(view.distance) < kWidestUnnoticed &&
                     Sizes(scene).solid);
  }

  /// Whether the atoms that see almost no sky are left out. The occlusion follows what is hidden only while it is
  /// switched on.
  bool skipsBuried() const {
    return moving && Sizes(scene).solid && !occlusionStale && scene.style.occlusion > 0 && !scene.pores;
  }

  /// `part` on the plane at unit depth, or in parallel on any plane, with y upward.
  Box viewPlane() const {
    const double scale = view.scaleAt(1);
    const QRectF centred = part.translated(-view.size.width() / 2, -view.size.height() / 2);
    return {Vec3{centred.left(), -centred.bottom(), 0} / scale, Vec3{centred.right(), -centred.top(), 0} / scale};
  }
};

}  // namespace meander::render
