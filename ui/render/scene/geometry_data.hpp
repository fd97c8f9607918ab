#pragma once

#include <vector>

#include "ui/render/scene/box.hpp"
#include "ui/render/scene/geometry.hpp"

/// Inside the renderer, places are in scene units: taken from the cell's centre and scaled to about ±1 in double
/// precision, so that floats serve for any length unit and any origin. An atom's slot is its place in drawing order.
namespace meander::render {

struct Occlusion;

/// The shaders read this and the next two as they lie.
struct AtomRecord {
  Triple<float> position;
  float radius;  ///< Negative where the atom takes its type's.

  Vec3 place() const { return tripleCast<double>(position); }
};

struct AtomTag {
  std::int32_t atom;
  std::int32_t type;
};

/// An edge across a periodic face has two records, each drawn from its own atom to the middle.
struct BondRecord {
  std::int32_t from;  ///< Slots.
  std::int32_t to;
  std::int32_t shift;  ///< Ten bits an axis, each biased by 512.
  std::int32_t edge;
};

/// Nearby atoms in consecutive slots, with the bonds that start at them, longest first. The unit of culling and
/// picking.
struct Brick {
  Box atomBounds;  ///< Of the centres.
  Box bondBounds;  ///< Of the centres and the bonds' axes.
  std::int32_t firstAtom = 0;
  std::int32_t atomCount = 0;
  std::int32_t exposedCount = 0;  ///< Its first atoms. With every atom shown, the others are buried.
  std::int64_t firstBond = 0;
  std::int64_t bondCount = 0;
};

struct Geometry {
  Cell fileCell;
  double unit = 1;  ///< One scene unit in the file's lengths.

  Cell cell;
  Box bounds;          ///< Of the atoms' centres.
  Box fractionBounds;  ///< The same in fractions of the cell.
  double spacing = 1;
  double smallestRadius = -1;  ///< Of the atoms' own radii, as is the next; negative without them.
  double largestRadius = -1;
  std::int32_t typeCount = 1;
  std::vector<bool> hasType{true};  ///< For each of those, whether some atom has it.
  std::size_t edgeCount = 0;

  std::vector<AtomRecord> atoms;  ///< By slot, as is the next.
  std::vector<AtomTag> tags;
  std::vector<std::int32_t> slotOf;
  std::vector<BondRecord> bonds;
  std::vector<Brick> bricks;
  std::shared_ptr<const Occlusion> occlusion;  ///< With every atom shown, in one cell.

  Vec3 toScene(const Vec3& position) const { return (position - fileCell.centre()) / unit; }
  Vec3 toFile(const Vec3& place) const { return fileCell.centre() + place * unit; }
  Vec3 fractionsOf(const Vec3& place) const;
  /// From a bond's first atom to its second, or to that one's image.
  Vec3 bondVector(const BondRecord& bond) const;
};

/// Fills `bonds` and the bricks' share of them, once the atoms are in place.
void sortBonds(Geometry& geometry, std::span<const Edge> edges, const Progress& progress);

}  // namespace meander::render
