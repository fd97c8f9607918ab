#include "ui/render/scene/occlusion.hpp"

#include <tbb/parallel_for.h>

#include "core/model/pore_values.hpp"

namespace meander::render {
namespace {

constexpr int kClearVoxels = 2;  ///< On every side of the grid.
constexpr double kMostVoxels = 4e6;
constexpr double kVoxelsAroundPores = 1.5e5;
constexpr double kMostSplats = 2e7;
/// An occluder's effect fades over this many voxels, so that a large sponge is not black inside.
constexpr double kShadowReach = 30;
/// Work up to this many atoms takes less than a frame.
constexpr double kAtomsAtOnce = 1e5;

double shownAtoms(const Geometry& geometry, const Selection& selection) {
  return static_cast<double>(geometry.atoms.size()) * selection.copies.x * selection.copies.y * selection.copies.z;
}

Occlusion gridAround(const Geometry& geometry, bool forPores, const Selection& selection) {
  Box once = geometry.bounds;
  if (forPores) {
    for (const Vec3& corner : Box{{0, 0, 0}, {1, 1, 1}}.corners())
      once.add(geometry.cell.origin + geometry.cell.toCartesian(corner));
  }
  Box bounds;
  for (const Vec3& offset : selection.copyOffsets(geometry.cell)) bounds.add(once.moved(offset));
  const double mostVoxels =
      forPores ? kVoxelsAroundPores : std::clamp(8 * shownAtoms(geometry, selection), 1e5, kMostVoxels);
  // Finer voxels than the spacing would beat against a lattice. OpenGL 3.2 promises 256 of them a side.
  Occlusion grid{.voxel = std::max(forPores ? 0 : 1.15 * geometry.spacing, bounds.longestSide() / 248)};
  for (;; grid.voxel *= 1.05) {
    for (int k = 0; k < 3; ++k) grid.size[k] = static_cast<int>(bounds.size()[k] / grid.voxel) + 2 + 2 * kClearVoxels;
    if (1.0 * grid.size.x * grid.size.y * grid.size.z <= mostVoxels) break;
  }
  grid.origin = bounds.centre() - tripleCast<double>(grid.size) * (grid.voxel / 2);
  return grid;
}

/// Calls visit(voxel, weight) for the eight voxels whose centres surround `place`, with trilinear weights.
template <class Visit>
void forVoxelsAround(const Occlusion& grid, const Vec3& place, Visit visit) {
  const Triple<int> size = grid.size;
  const Vec3 at = (place - grid.origin) / grid.voxel - Vec3{0.5, 0.5, 0.5};
  Triple<int> first{};
  for (int k = 0; k < 3; ++k) first[k] = std::clamp(static_cast<int>(at[k]), 0, size[k] - 2);
  const Vec3 beyond = at - tripleCast<double>(first);
  for (int corner = 0; corner < 8; ++corner) {
    const Triple<int> step{corner & 1, corner >> 1 & 1, corner >> 2};
    double weight = 1;
    for (int k = 0; k < 3; ++k) weight *= step[k] != 0 ? beyond[k] : 1 - beyond[k];
    visit(((first.z + step.z) * size.y + first.y + step.y) * size.x + first.x + step.x, weight);
  }
}

/// The share of the light that each voxel lets through, from the cross-sections of the atoms in and beside it.
std::vector<float> voxelClarity(const Geometry& geometry, const Selection& selection, const Occlusion& grid,
                                const Progress& progress) {
  const Triple<int> size = grid.size;
  std::vector<float> depth(static_cast<std::size_t>(size.x) * size.y * size.z);
  const auto stride = static_cast<std::size_t>(shownAtoms(geometry, selection) / kMostSplats) + 1;
  const double perArea = 4.0 * static_cast<double>(stride) / (grid.voxel * grid.voxel);
  for (const Vec3& offset : selection.copyOffsets(geometry.cell)) {
    for (std::size_t slot = 0; slot < geometry.atoms.size(); slot += stride) {
      if (slot / stride % 65536 == 0) progress.throwIfStopped();
      const AtomRecord& atom = geometry.atoms[slot];
      const Vec3 place = atom.place() + offset;
      if (!selection.keeps(place) || !selection.shows(geometry.tags[slot])) continue;
      const double radius = atom.radius < 0 ? geometry.spacing / 2 : atom.radius;
      forVoxelsAround(grid, place, [&](int voxel, double weight) {
        depth[voxel] += static_cast<float>(radius * radius * perArea * weight);
      });
    }
  }
  for (float& value : depth) value = value > 0 ? std::exp(-value) : 1;
  return depth;
}

/// The same for pores, from eight places in each voxel.
std::vector<float> poreClarity(const Geometry& geometry, const PoreShape& pores, const Selection& selection,
                               const Occlusion& grid) {
  const Cell& cell = geometry.cell;
  const Triple<Vec3> reciprocals = cell.reciprocals();
  const auto isDrawn = [&](const Vec3& place) {
    Vec3 fractions{};
    for (int k = 0; k < 3; ++k) {
      const double along = dot(place - cell.origin, reciprocals[k]);
      if (along < 0 || along >= selection.copies[k]) return false;
      fractions[k] = along - std::floor(along);
    }
    return selection.keeps(place) && pores.isOpen(pores.indexOf(pores.voxelAt(fractions))) != selection.walls;
  };
  const std::array<Vec3, 8> places = Box{{0.25, 0.25, 0.25}, {0.75, 0.75, 0.75}}.corners();
  std::vector<float> clarity(static_cast<std::size_t>(grid.size.x) * grid.size.y * grid.size.z);
  tbb::parallel_for(0, static_cast<int>(clarity.size()), [&](int index) {
    const Triple<int> voxel = voxelWithIndex(grid.size, index);
    const auto covered = std::ranges::count_if(places, [&](const Vec3& within) {
      return isDrawn(grid.origin + (tripleCast<double>(voxel) + within) * grid.voxel);
    });
    clarity[index] = 1 - static_cast<float>(covered) / 8;
  });
  return clarity;
}

/// Carries the light from the sky in direction `towards` through the grid. The outermost voxels stay fully lit.
void sweepLight(const Triple<int>& size, const Triple<int>& towards, const std::vector<float>& clarity,
                std::vector<float>& arriving) {
  const int upstream = (towards.z * size.y + towards.y) * size.x + towards.x;
  const auto kept = static_cast<float>(std::exp(-std::sqrt(dot(towards, towards)) / kShadowReach));
  const auto inTurn = [&](int axis, int index) { return towards[axis] > 0 ? size[axis] - 1 - index : index; };
  const auto sweepRow = [&](int y, int z) {
    for (int x = 1; x < size.x - 1; ++x) {
      const int voxel = (z * size.y + y) * size.x + inTurn(0, x);
      const float passed = arriving[voxel + upstream] * clarity[voxel + upstream];
      arriving[voxel] = 1 - (1 - passed) * (clarity[voxel + upstream] > 0.9F ? kept : 1);
    }
  };
  for (int z = 1; z < size.z - 1; ++z) {
    for (int y = 1; y < size.y - 1; ++y) sweepRow(inTurn(1, y), inTurn(2, z));
  }
}

}  // namespace

double Occlusion::skyAt(const Vec3& place) const {
  double sum = 0;
  forVoxelsAround(*this, place, [&](int index, double weight) { sum += weight * light[index][3]; });
  return sum / 255;
}

std::shared_ptr<const Occlusion> computeOcclusion(const Geometry& geometry, const PoreShape* pores,
                                                  const Selection& selection, const Progress& progress) {
  auto grid = std::make_shared<Occlusion>(gridAround(geometry, pores != nullptr, selection));
  const std::vector<float> clarity = pores != nullptr ? poreClarity(geometry, *pores, selection, *grid)
                                                      : voxelClarity(geometry, selection, *grid, progress);

  // The 26 neighbouring voxels stand for the sky. Each is weighed by the solid angle that lies nearest to it.
  constexpr std::array<float, 4> kSolidAngle{0, 0.0458F, 0.0370F, 0.0352F};
  std::vector<Triple<int>> skies;
  for (int index = 0; index < 27; ++index) {
    if (index != 13) skies.push_back({index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1});
  }
  std::vector<std::vector<std::uint8_t>> lit(skies.size());
  tbb::parallel_for(std::size_t{0}, skies.size(), [&](std::size_t sky) {
    progress.throwIfStopped();
    std::vector<float> arriving(clarity.size(), 1);
    sweepLight(grid->size, skies[sky], clarity, arriving);
    lit[sky].resize(arriving.size());
    std::ranges::transform(arriving, lit[sky].begin(), [](float a) { return static_cast<std::uint8_t>(a * 255); });
  });

  std::vector<std::array<float, 4>> weights;
  for (const Triple<int>& sky : skies) {
    const float share = kSolidAngle[dot(sky, sky)];
    // Above a flat surface the mean direction has length 1/4, which is to fill half a byte.
    const Triple<float> direction = tripleCast<float>(normalised(tripleCast<double>(sky))) * (2 * share);
    weights.push_back({direction.x, direction.y, direction.z, share});
  }
  grid->light.resize(clarity.size());
  tbb::parallel_for(std::size_t{0}, clarity.size(), [&](std::size_t voxel) {
    std::array<float, 4> sum{128, 128, 128, 0};
    for (std::size_t sky = 0; sky < weights.size(); ++sky) {
      for (int k = 0; k < 4; ++k) sum[k] += weights[sky][k] * static_cast<float>(lit[sky][voxel]);
    }
    for (int k = 0; k < 4; ++k) grid->light[voxel][k] = static_cast<std::uint8_t>(std::clamp(sum[k], 0.0F, 255.0F));
  });
  return grid;
}

bool OcclusionTracker::ready() const {
  return !job_.valid() || job_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void OcclusionTracker::abandonJob() {
  stop_.request_stop();
  job_ = {};
  stop_ = {};
}

std::shared_ptr<const Occlusion> OcclusionTracker::whole() const {
  return pores_ ? pores_->occlusion : geometry_ ? geometry_->occlusion : nullptr;
}

void OcclusionTracker::update(const Scene& scene, bool wait) {
  stale_ = false;
  if (scene.geometry != geometry_ || scene.pores != pores_) {
    abandonJob();
    geometry_ = scene.geometry;
    pores_ = scene.pores;
    current_ = whole();
    selection_ = {};
  }
  if (!current_ || scene.style.occlusion <= 0) return;

  const Selection wanted = selectionOf(scene);
  if (job_.valid() && (ready() || (wait && jobSelection_ == wanted))) {
    current_ = job_.get();
    selection_ = jobSelection_;
  }
  const bool quick = !pores_ && shownAtoms(*geometry_, wanted) <= kAtomsAtOnce;
  if (wanted == selection_ || wanted == Selection{} || wait || quick) {
    if (job_.valid()) abandonJob();
    if (wanted != selection_)
      current_ = wanted == Selection{} ? whole() : computeOcclusion(*geometry_, pores_.get(), wanted);
    selection_ = wanted;
    return;
  }
  stale_ = true;
  // A running job is left to finish, so that a long drag still gets results.
  if (job_.valid()) return;
  jobSelection_ = wanted;
  job_ = std::async(std::launch::async, [geometry = geometry_, pores = pores_, wanted, stop = stop_.get_token()] {
    return computeOcclusion(*geometry, pores.get(), wanted, {.stop = stop});
  });
}

}  // namespace meander::render
