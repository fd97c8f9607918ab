#include "ui/render/gl/brick_order.hpp"

namespace meander::render {
namespace {

/// Among this many bonds, those thinner than half a pixel are left to their atoms.
constexpr std::size_t kManyBonds = 1'000'000;

/// The half-spaces that bound what the viewport shows.
class Frustum {
 public:
  explicit Frustum(const Drawing& drawing) {
    const Projection& view = drawing.view;
    const Box plane = drawing.viewPlane();
    const auto addSide = [&](const Vec3& inward, double edge) {
      const Vec3 normal = view.parallel ? inward : normalised(inward - view.forward * edge);
      sides_.push_back({normal, dot(normal, view.eye()) + (view.parallel ? edge : 0)});
    };
    addSide(view.right, plane.low.x);
    addSide(-view.right, -plane.high.x);
    addSide(view.up, plane.low.y);
    addSide(-view.up, -plane.high.y);
    sides_.push_back({view.forward, dot(view.forward, view.eye()) + view.nearDepth});
  }

  bool meets(const Box& box) const {
    return std::ranges::all_of(sides_, [&](const Side& side) {
      return dot(box.centre(), side.normal) + box.reach(side.normal) >= side.height;
    });
  }

 private:
  struct Side {
    Vec3 normal;
    double height;
  };

  std::vector<Side> sides_;
};

}  // namespace

std::vector<PlacedBrick> placeBricks(const Drawing& drawing, const QSize& viewport) {
  const Scene& scene = drawing.scene;
  const Geometry& geometry = *scene.geometry;
  const Projection& view = drawing.view;
  const Selection selection = selectionOf(scene);
  const Sizes sizes(scene);
  const Frustum frustum(drawing);
  const double pixelsPerPoint = viewport.width() / drawing.part.width();
  const bool mayDropThinBonds = geometry.bonds.size() > kManyBonds && scene.style.showAtoms && !showsCurrents(scene);
  const double buriedLength =
      2 * std::sqrt(std::max(sizes.smallestAtom * sizes.smallestAtom - sizes.widestBond * sizes.widestBond, 0.0));
  const bool drawsBonds = scene.style.showBonds && !(drawing.draft && sizes.solid);
  const bool exposedOnly = drawing.skipsBuried() && drawing.occlusion == geometry.occlusion;
  const std::vector<Vec3> offsets = selection.copyOffsets(geometry.cell);

  std::vector<PlacedBrick> placed;
  for (const Brick& brick : geometry.bricks) {
    const std::int32_t atomCount = exposedOnly ? brick.exposedCount : brick.atomCount;
    if (atomCount == 0) continue;
    const auto bonds = std::span(geometry.bonds).subspan(brick.firstBond, drawsBonds ? brick.bondCount : 0);
    const auto exposed =
        std::ranges::partition_point(
            bonds, [&](const BondRecord& bond) { return norm(geometry.bondVector(bond)) > buriedLength; }) -
        bonds.begin();
    const double longestBond = exposed > 0 ? norm(geometry.bondVector(bonds.front())) : 0;
    for (const Vec3& offset : offsets) {
      if (!selection.mayKeep(brick.atomBounds.moved(offset))) continue;
      Box bounds = brick.atomBounds.grown(sizes.largestAtom).moved(offset);
      const auto depthOfFront = [&] { return view.depthOf(bounds.centre()) - bounds.reach(view.forward); };
      const auto pixelsPerUnit = [&] {
        return pixelsPerPoint * view.scaleAt(std::max(depthOfFront(), view.nearDepth));
      };
      const auto bondCount = mayDropThinBonds && 2 * sizes.bond * pixelsPerUnit() < 0.5 ? 0 : exposed;
      if (bondCount > 0) bounds.add(brick.bondBounds.grown(sizes.widestBond).moved(offset));
      // No sphere is drawn smaller than a pixel.
      bounds = bounds.grown(1 / (pixelsPerPoint * view.scaleAt(view.farDepth)));
      if (!frustum.meets(bounds)) continue;
      placed.push_back({&brick, offset, bounds, depthOfFront(), atomCount, bondCount,
                        2 * sizes.largestAtom * pixelsPerUnit(),
                        (longestBond + 2 * sizes.widestBond) * pixelsPerUnit()});
    }
  }
  std::ranges::sort(placed, {}, &PlacedBrick::nearestDepth);
  return placed;
}

}  // namespace meander::render
