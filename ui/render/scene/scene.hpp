#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/compute/backend.hpp"
#include "ui/render/scene/colouring.hpp"
#include "ui/render/scene/image_slices.hpp"
#include "ui/render/scene/pore_shape.hpp"

/// What is drawn, as plain values. Lengths and places are the file's own.
namespace meander::render {

template <class T>
using SharedArray = std::shared_ptr<const std::vector<T>>;

struct TypeStyle {
  QString label;  ///< Empty keeps it out of the legend.
  QColor colour{200, 200, 205};
  double radius = 0;  ///< 0 takes `automaticRadius`. Unused where the atoms have radii of their own.
  bool visible = true;

  bool operator==(const TypeStyle&) const = default;
};

/// Keeps the atoms whose height r·normal is at most `offset` or, given a `width`, within half of it from `offset`.
struct Slice {
  bool enabled = false;
  Vec3 normal{1, 0, 0};  ///< Of unit length.
  double offset = 0;
  double width = 0;

  bool operator==(const Slice&) const = default;
};

struct Style {
  /// How what surrounds the pores is drawn: as the atoms, or as a block that fills the cell.
  enum class Solid { Atoms, Block, Hidden };

  std::vector<TypeStyle> types;  ///< A type beyond these takes the defaults.
  bool showAtoms = true;
  double atomScale = 1;  ///< Multiplies every radius.
  bool showBonds = true;
  double bondScale = 1;         ///< Multiplies a radius that suits the atoms' spacing.
  double occlusion = 0.8;       ///< The strength of ambient occlusion, from 0 to 1.
  Triple<int> copies{1, 1, 1};  ///< Along each cell vector, from 1 to 20.
  Slice slice;
  bool seeThrough = true;  ///< While there are tubes or arrows, atoms turn pale and do not hide them.

  /// This and the next three apply to pores. With `walls` they are hollow and open at the cell's faces, and the solid
  /// is an opaque body coloured by the pores beside it. A slice still shows the field.
  bool walls = false;
  Solid solid = Solid::Block;
  double solidOpacity = 0.25;
  bool hideNoData = false;  ///< Leaves out the pores where the field has no value. Such atoms become a ghost.

  bool fitsAtoms =
      false;  ///< Where the atoms leave most of the cell empty, the camera and the electrodes keep to them.
  bool showCell = true;
  bool showTripod = true;
  bool showLegend = true;
  bool showScaleBar = true;  ///< In perspective it holds at the depth of the camera's target.
  QString lengthUnit;        ///< For the scale bar and L.
  QColor background{Qt::white};

  bool operator==(const Style&) const = default;
};

/// Two planes across `axis`, at heights r·n as in a Connectivity, with L marked between them unless they meet.
struct Electrodes {
  int axis = 1;
  double bottomHeight = 0;
  double topHeight = 0;

  bool operator==(const Electrodes&) const = default;
};

/// Centred on `position`. Arrows are scaled together, so that the long ones span about the gap between two of them.
struct Arrow {
  Vec3 position;
  Vec3 vector;
};

struct Tube {
  std::vector<Vec3> points;  ///< Unbroken. What leaves the cell across a periodic face is drawn coming back in.
  QColor colour;
  double thickness = 1;       ///< Multiplies a radius that suits the sample.
  std::vector<float> values;  ///< Empty, or one for each point: see `Overlays::tubeColouring`.
};

/// The part of a file that is kept, in fractions of `whole`.
struct CropBox {
  Cell whole;
  Vec3 low{0, 0, 0};
  Vec3 high{1, 1, 1};

  bool operator==(const CropBox&) const = default;
};

/// Arrays are compared by address, so keep a pointer for as long as its contents hold.
struct Overlays {
  std::optional<Electrodes> electrodes;
  std::optional<CropBox> cropBox;  ///< With its handles. Shown in the view, never in a figure.
  SharedArray<Arrow> arrows;       ///< Some thousands at most: see `averageArrows`.
  SharedArray<Tube> tubes;
  std::optional<Colouring> tubeColouring;  ///< Continuous. Where given, it colours the tubes that have values.
  /// A few atoms or voxels are ringed, even where others hide them; many are tinted.
  SharedArray<std::int32_t> highlighted;
  /// For each of the geometry's edges. Bonds then take colour and width from its magnitude, and NaN draws none.
  /// Atoms shrink as far as is needed to show them.
  SharedArray<float> bondCurrents;
  Colouring currentColouring{.kind = Colouring::Kind::Continuous, .map = ColourMap::Inferno};

  bool operator==(const Overlays&) const = default;
};

/// Cheap to copy. A per-atom or per-edge array whose length does not fit the geometry counts as absent.
struct Scene {
  std::shared_ptr<const Geometry> geometry;  ///< Null draws the background alone.
  /// Made for that geometry. With it the field is per voxel, and the atoms, if any, are only a ghost around the pores.
  std::shared_ptr<const PoreShape> pores;
  /// Instead of atoms and pores. Their pixels are coloured already, and `colouring` only gives the legend.
  std::shared_ptr<const ImageSlices> slices;
  /// From `prepareHost`: atoms that take no part. They are faint, hide nothing, and cannot be picked.
  std::shared_ptr<const Geometry> host;
  Style style;
  Colouring colouring;
  std::shared_ptr<const FieldSnapshot> field;  ///< Absent, the atoms are coloured by type.
  SharedArray<std::uint8_t> visible;           ///< Per atom, 0 to hide it. Absent, all are shown.
  Overlays overlays;

  bool operator==(const Scene&) const = default;
};

/// Averages three values per atom, such as the flux, into about `count` arrows. Skips NaN. Safe on any thread.
std::vector<Arrow> averageArrows(const Geometry& geometry, std::span<const double> vectors, std::size_t count = 800);

struct HeightRange {
  double low;
  double high;
};

/// The heights r·normal that the cell and its copies span: the useful range of a slice's offset.
HeightRange heightRange(const Scene& scene, const Vec3& normal);

}  // namespace meander::render
