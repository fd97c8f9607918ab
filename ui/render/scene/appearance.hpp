#pragma once

#include "ui/render/scene/geometry_data.hpp"
#include "ui/render/scene/scene.hpp"

/// What follows from a Scene that has a geometry, in scene units.
namespace meander::render {

/// More highlighted atoms than this are tinted instead of ringed.
inline constexpr std::size_t kMostRings = 40;

/// Which atoms are drawn, and in which copies of the cell. By default all, once.
struct Selection {
  SharedArray<std::uint8_t> visible;
  std::vector<bool> hiddenTypes;  ///< Empty if none is.
  Vec3 normal{};                  ///< Of the slice, which keeps heights from `low` to `high`.
  double low = -kInfinity;
  double high = kInfinity;
  Triple<int> copies{1, 1, 1};
  bool walls = false;  ///< Among pores: the solid is the body that is drawn.

  bool operator==(const Selection&) const = default;

  bool shows(const AtomTag& tag) const {
    return (!visible || (*visible)[tag.atom] != 0) && (hiddenTypes.empty() || !hiddenTypes[tag.type]);
  }
  bool keeps(const Vec3& place) const { return dot(place, normal) >= low && dot(place, normal) <= high; }
  bool mayKeep(const Box& box) const {
    const double height = dot(box.centre(), normal);
    return height + box.reach(normal) >= low && height - box.reach(normal) <= high;
  }
  std::vector<Vec3> copyOffsets(const Cell& cell) const;
};

Selection selectionOf(const Scene& scene);

/// The radii that are drawn.
struct Sizes {
  explicit Sizes(const Scene& scene);

  double of(const AtomRecord& atom, const AtomTag& tag) const {
    return atom.radius < 0 ? byType[tag.type] : atom.radius * ownScale;
  }

  std::vector<double> byType;
  double ownScale = 1;  ///< For atoms with radii of their own.
  double smallestAtom = 0;
  double largestAtom = 0;
  double bond = 0;
  double widestBond = 0;
  bool solid = false;  ///< Even the smallest atoms about touch, and so hide what lies below the surface.
};

TypeStyle typeStyle(const Style& style, std::size_t type);
/// How many voxels the pores or the slices have along each axis; empty for atoms.
std::optional<Triple<int>> voxelCounts(const Scene& scene);
/// The smallest detail: the distance between two atoms, or between two voxels.
double grainOf(const Scene& scene);
bool showsAtoms(const Scene& scene);
bool showsField(const Scene& scene);
/// True if the atoms without a value are a ghost around the others.
bool fadesNoData(const Scene& scene);
bool showsCurrents(const Scene& scene);
/// True while tubes or arrows are drawn through pale atoms.
bool seesThrough(const Scene& scene);

/// The cell with its copies, as one.
Cell wholeCell(const Scene& scene);
/// What the electrodes of that axis span: `wholeCell`, narrowed across the axis where the camera fits the atoms alone.
Cell electrodeCell(const Scene& scene, int axis);

/// The host as a scene of its own: small spheres by type.
Scene hostScene(const Scene& scene);

/// A place in the crop box's whole cell, from its fractions.
Vec3 placeIn(const Geometry& geometry, const CropBox& box, const Vec3& fractions);
/// The corners of the plane across `axis`, starting at its first pixel and going along its first row.
std::array<Vec3, 4> sliceCorners(const Scene& scene, int axis);
/// The corners of a parallelepiped around every atom's centre, and around the cell and all that a crop box can reach
/// where those are drawn.
std::array<Vec3, 8> outlineCorners(const Scene& scene);

/// What the camera fits: the same or, with `Style::fitsAtoms`, only the atoms if they would be lost in their cell.
std::array<Vec3, 8> framedCorners(const Scene& scene);

/// An electrode's place along its axis in fractions of the cell, brought into it if it lies beyond a periodic face.
double electrodeFraction(const Geometry& geometry, int axis, double height);

/// Black or white, softened: for lines and text on `background`.
QColor inkOn(const QColor& background);
QColor electrodeColour(const QColor& background);
QColor axisColour(int axis, const QColor& background);
inline constexpr QColor kAccent{255, 64, 129};

}  // namespace meander::render
