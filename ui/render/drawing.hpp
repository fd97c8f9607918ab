#pragma once

#include <QRectF>

#include "ui/render/occlusion.hpp"
#include "ui/render/projection.hpp"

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
  /// For motion where an exact picture is slow: spheres hide each other as flat discs would, and atoms and bonds that
  /// barely show are left out.
  bool draft = false;

  /// `part` on the plane at unit depth, or in parallel on any plane, with y upward.
  Box viewPlane() const {
    const double scale = view.scaleAt(1);
    const QRectF centred = part.translated(-view.size.width() / 2, -view.size.height() / 2);
    return {Vec3{centred.left(), -centred.bottom(), 0} / scale, Vec3{centred.right(), -centred.top(), 0} / scale};
  }
};

}  // namespace meander::render
