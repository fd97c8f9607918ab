#include "ui/render/scene/appearance.hpp"

namespace meander::render {
namespace {

// In units of the spacing.
constexpr double kBondRadius = 0.13;
constexpr double kAtomRadiusAmongCurrents = 0.16;

/// The strongest current's bond over a plain one.
constexpr double kCurrentWidening = 2.6;

constexpr int kMostCopies = 20;
/// A bond's radius over that of the smallest atom, at most.
constexpr double kBondPerAtom = 0.36;
/// Atoms that span less of their cell than this are fitted without it.
constexpr double kLeastShareOfCell = 0.6;
constexpr double kHostScale = 0.62;

/// Thinner than the atoms, and the thinner the more bonds meet in one, so that they do not hide it.
double plainBondRadius(const Geometry& geometry, double smallestAtom) {
  const double usual = kBondRadius * geometry.spacing;
  const double neighbours =
      2 * static_cast<double>(geometry.edgeCount) / std::max(static_cast<double>(geometry.atoms.size()), 1.0);
  const double crowding = std::pow(std::max(neighbours / 4, 1.0), 0.75);
  return std::min(usual, std::max(kBondPerAtom * smallestAtom / crowding, usual / 8));
}

/// Of the atoms and their host.
Box occupiedFractions(const Scene& scene) {
  Box fractions = scene.geometry->fractionBounds;
  if (scene.host) fractions.add(scene.host->fractionBounds);
  return fractions;
}

std::array<Vec3, 8> cornersIn(const Cell& cell, const Box& fractions) {
  std::array<Vec3, 8> corners = fractions.corners();
  for (Vec3& corner : corners) corner = cell.origin + cell.toCartesian(corner);
  return corners;
}

/// The atoms with some room around them; empty unless they are to be fitted without their cell.
Box closeFractions(const Scene& scene) {
  const Geometry& geometry = *scene.geometry;
  if (!scene.style.fitsAtoms || geometry.atoms.size() < 2 || scene.pores || scene.overlays.cropBox ||
      scene.style.copies != Triple<int>{1, 1, 1}) {
    return {};
  }
  Box fractions = occupiedFractions(scene);
  const double room = 1.5 * std::max(geometry.largestRadius, geometry.spacing / 2);
  double longest = 0;
  double longestOfCell = 0;
  for (int k = 0; k < 3; ++k) {
    const double margin = room / geometry.cell.thickness(k);
    // In steps, so that the picture holds still while the atoms vibrate.
    const double step = std::exp2(std::floor(std::log2(fractions.size()[k] + 2 * margin))) / 8;
    fractions.low[k] = std::min(fractions.low[k], std::max(std::floor((fractions.low[k] - margin) / step) * step, 0.0));
    fractions.high[k] =
        std::max(fractions.high[k], std::min(std::ceil((fractions.high[k] + margin) / step) * step, 1.0));
    longest = std::max(longest, fractions.size()[k] * norm(geometry.cell.vectors[k]));
    longestOfCell = std::max(longestOfCell, norm(geometry.cell.vectors[k]));
  }
  return longest < kLeastShareOfCell * longestOfCell ? fractions : Box{};
}

Triple<int> copiesOf(const Style& style) {
  Triple<int> copies{};
  for (int k = 0; k < 3; ++k) copies[k] = std::clamp(style.copies[k], 1, kMostCopies);
  return copies;
}

}  // namespace

std::vector<Vec3> Selection::copyOffsets(const Cell& cell) const {
  std::vector<Vec3> offsets;
  for (int z = 0; z < copies.z; ++z) {
    for (int y = 0; y < copies.y; ++y) {
      for (int x = 0; x < copies.x; ++x) offsets.push_back(cell.offset({x, y, z}));
    }
  }
  return offsets;
}

Selection selectionOf(const Scene& scene) {
  const Geometry& geometry = *scene.geometry;
  Selection selection{.copies = copiesOf(scene.style), .walls = scene.pores && scene.style.walls};
  if (scene.visible && scene.visible->size() == geometry.atoms.size()) selection.visible = scene.visible;
  for (std::int32_t type = 0; type < geometry.typeCount; ++type) {
    if (typeStyle(scene.style, type).visible) continue;
    selection.hiddenTypes.resize(geometry.typeCount);
    selection.hiddenTypes[type] = true;
  }
  if (const Slice& slice = scene.style.slice; slice.enabled) {
    const double height = (slice.offset - dot(geometry.fileCell.centre(), slice.normal)) / geometry.unit;
    const double half = std::max(slice.width, 0.0) / 2 / geometry.unit;
    selection.normal = slice.normal;
    selection.high = height + half;
    if (half > 0) selection.low = height - half;
  }
  return selection;
}

Sizes::Sizes(const Scene& scene) {
  const Geometry& geometry = *scene.geometry;
  for (std::int32_t type = 0; type < geometry.typeCount; ++type) {
    const double radius = typeStyle(scene.style, type).radius;
    byType.push_back((radius > 0 ? radius : automaticRadius(geometry)) / geometry.unit);
  }
  const bool own = geometry.largestRadius >= 0;
  smallestAtom = own ? geometry.smallestRadius : kInfinity;
  largestAtom = own ? geometry.largestRadius : 0;
  for (std::int32_t type = 0; type < geometry.typeCount && !own; ++type) {
    if (!geometry.hasType[type]) continue;
    smallestAtom = std::min(smallestAtom, byType[type]);
    largestAtom = std::max(largestAtom, byType[type]);
  }
  bond = widestBond = plainBondRadius(geometry, smallestAtom) * scene.style.bondScale;

  ownScale = showsAtoms(scene) ? scene.style.atomScale : 0;
  if (showsCurrents(scene)) {
    if (largestAtom > 0) ownScale = std::min(ownScale, kAtomRadiusAmongCurrents * geometry.spacing / largestAtom);
    widestBond = kCurrentWidening * kBondRadius * geometry.spacing * scene.style.bondScale;
  }
  for (double& radius : byType) radius *= ownScale;
  smallestAtom *= ownScale;
  largestAtom *= ownScale;
  solid = smallestAtom >= 0.5 * geometry.spacing;
}

TypeStyle typeStyle(const Style& style, std::size_t type) {
  return type < style.types.size() ? style.types[type] : TypeStyle{};
}

bool showsAtoms(const Scene& scene) {
  return !scene.geometry->atoms.empty() &&
         (scene.pores ? scene.style.solid == Style::Solid::Atoms && !scene.style.walls : scene.style.showAtoms);
}

std::optional<Triple<int>> voxelCounts(const Scene& scene) {
  if (scene.slices) return scene.slices->size;
  if (scene.pores) return scene.pores->size;
  return std::nullopt;
}

double grainOf(const Scene& scene) {
  const auto counts = voxelCounts(scene);
  return counts ? norm(scene.geometry->cell.vectors.x) / counts->x : scene.geometry->spacing;
}

bool showsField(const Scene& scene) {
  return scene.colouring.kind != Colouring::Kind::ByType && scene.field &&
         scene.field->size() == (scene.pores ? scene.pores->levels.size() : scene.geometry->atoms.size());
}

bool fadesNoData(const Scene& scene) { return scene.style.hideNoData && !scene.pores && showsField(scene); }

bool showsCurrents(const Scene& scene) {
  const auto& currents = scene.overlays.bondCurrents;
  return scene.style.showBonds && currents && !currents->empty() && currents->size() == scene.geometry->edgeCount;
}

bool seesThrough(const Scene& scene) {
  const Overlays& overlays = scene.overlays;
  return scene.style.seeThrough &&
         ((overlays.tubes && !overlays.tubes->empty()) || (overlays.arrows && !overlays.arrows->empty()));
}

Cell wholeCell(const Scene& scene) {
  Cell cell = scene.geometry->cell;
  for (int k = 0; k < 3; ++k) cell.vectors[k] = cell.vectors[k] * copiesOf(scene.style)[k];
  return cell;
}

Cell electrodeCell(const Scene& scene, int axis) {
  Cell cell = wholeCell(scene);
  const Box fractions = closeFractions(scene);
  if (fractions.empty()) return cell;
  for (const int k : {(axis + 1) % 3, (axis + 2) % 3}) {
    cell.origin += scene.geometry->cell.vectors[k] * fractions.low[k];
    cell.vectors[k] = scene.geometry->cell.vectors[k] * fractions.size()[k];
  }
  return cell;
}

Scene hostScene(const Scene& scene) {
  Scene host{.geometry = scene.host, .style = scene.style};
  host.style.showAtoms = true;
  host.style.showBonds = false;
  host.style.occlusion = 0;
  if (scene.host->largestRadius < 0) host.style.atomScale *= kHostScale;
  return host;
}

Vec3 placeIn(const Geometry& geometry, const CropBox& box, const Vec3& fractions) {
  return geometry.toScene(box.whole.origin + box.whole.toCartesian(fractions));
}

std::array<Vec3, 4> sliceCorners(const Scene& scene, int axis) {
  const Cell& cell = scene.geometry->cell;
  const Vec3 corner = cell.origin + cell.vectors[axis] * scene.slices->fraction(axis);
  const Vec3 first = cell.vectors[(axis + 1) % 3];
  const Vec3 second = cell.vectors[(axis + 2) % 3];
  return {corner, corner + first, corner + first + second, corner + second};
}

std::array<Vec3, 8> outlineCorners(const Scene& scene) {
  const Geometry& geometry = *scene.geometry;
  Box fractions = occupiedFractions(scene);
  if (scene.style.showCell || scene.pores || scene.overlays.electrodes || fractions.empty())
    fractions.add(Box{{0, 0, 0}, {1, 1, 1}});
  fractions.high += tripleCast<double>(copiesOf(scene.style) - Triple<int>{1, 1, 1});
  if (const auto& box = scene.overlays.cropBox) {
    for (const Vec3& corner : Box{{0, 0, 0}, {1, 1, 1}}.corners())
      fractions.add(geometry.fractionsOf(placeIn(geometry, *box, corner)));
  }
  return cornersIn(geometry.cell, fractions);
}

std::array<Vec3, 8> framedCorners(const Scene& scene) {
  const Box close = closeFractions(scene);
  return close.empty() ? outlineCorners(scene) : cornersIn(scene.geometry->cell, close);
}

double electrodeFraction(const Geometry& geometry, int axis, double height) {
  const Cell& cell = geometry.fileCell;
  const double fraction = (height - dot(cell.origin, cell.normal(axis))) / cell.thickness(axis);
  const bool beyond = fraction < -1e-6 || fraction > 1 + 1e-6;
  return beyond && cell.periodic[axis] ? fraction - std::floor(fraction) : fraction;
}

QColor inkOn(const QColor& background) {
  return background.lightnessF() > 0.5F ? QColor(32, 35, 42) : QColor(226, 229, 235);
}

QColor electrodeColour(const QColor& background) {
  return background.lightnessF() > 0.5F ? QColor(186, 88, 24) : QColor(240, 152, 84);
}

QColor axisColour(int axis, const QColor& background) {
  constexpr std::array kColours{QColor(214, 62, 62), QColor(38, 150, 78), QColor(48, 112, 220)};
  return kColours[axis].lighter(background.lightnessF() > 0.5F ? 100 : 135);
}

HeightRange heightRange(const Scene& scene, const Vec3& normal) {
  if (!scene.geometry) return {0, 1};
  Scene withCell = scene;
  withCell.style.showCell = true;
  withCell.overlays.cropBox.reset();
  HeightRange range{kInfinity, -kInfinity};
  for (const Vec3& corner : outlineCorners(withCell)) {
    const double height = dot(scene.geometry->toFile(corner), normal);
    range = {std::min(range.low, height), std::max(range.high, height)};
  }
  return range;
}

}  // namespace meander::render
