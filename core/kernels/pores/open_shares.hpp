#pragma once

#include "core/kernels/pores/facet_opening.hpp"
#include "core/kernels/pores/link_shares.hpp"
#include "core/kernels/pores/sphere_clearance.hpp"
#include "core/kernels/pores/windows.hpp"

/// The pores between spheres as finite volumes: each facet conducts by the share of it that the spheres, grown by the
/// probe's radius, leave open. The error in the conductivity is then of second order in the voxel size.
namespace meander::kernels {

/// Spheres on a grid, with the facets of its voxels.
struct SpheresOnGrid {
  SphereTreeView tree;
  Grid grid;
  GridShape shape;
  Stencil stencil;
  const Facet* facets;
  const float* clearance;
  double voxelSize;
  double reach;  ///< Of the facets, from a voxel's centre.
  Float3 up;     ///< Normal to a section; else 0.
};

inline SpheresOnGrid placeOnGrid(const SphereTreeView& tree, const Grid& grid, const FacetStencil& facets,
                                 const Facet* uploaded, const float* clearance) {
  const Float3 up = isSection(grid) ? tripleCast<float>(grid.cell.normal(2)) : Float3{};
  return {tree, grid, shapeOf(grid), facets.stencil, uploaded, clearance, grid.voxelSize(), facets.reach * (1 + 1e-4),
          up};
}

struct ShareMeter {
  SpheresOnGrid solid;
  double probe;
  /// Only where the spheres are large beside a voxel. Elsewhere the centre of a fairly open voxel may lie behind the
  /// triangles under a thick wall's surface, and would be cut off.
  bool findsThinWalls;

  /// A facet between two voxels is measured once, from the voxel that has it in an even direction.
  MEANDER_KERNEL bool isOwn(const Voxel& at, int direction) const {
    return direction % 2 == 0 || solid.shape.find(at + solid.stencil.offsets[direction]) < 0;
  }

  /// The open share of eight points, which lie elsewhere in each voxel so that no crystal falls into step with them.
  /// The facets' shares would give the volume too, but err alike wherever a mirror plane meets the grid.
  MEANDER_KERNEL float openVolume(VoxelIndex voxel, const NearSpheres& near, float growth) const {
    constexpr int kPoints = 8;
    if (near.count == 0) return 1;
    const Vec3 jitter = evenlySpread(static_cast<int>(scramble(static_cast<std::uint32_t>(voxel)) >> 8));
    int open = 0;
    for (int corner = 0; corner < kPoints; ++corner) {
      Vec3 place =
          (Vec3{corner % 2 * 1.0, corner / 2 % 2 * 1.0, corner / 4 % 2 * 1.0} + jitter) / 2 - Vec3{0.5, 0.5, 0.5};
      if (dot(solid.up, solid.up) > 0) place = {place.x + place.z / 2, place.y + place.z / 4, 0};
      const Float3 point = intoVoronoiCell(tripleCast<float>(placeOf(solid.grid, place) / solid.voxelSize));
      bool isOpen = true;
      for (int k = 0; k < near.count && isOpen; ++k) {
        const Float3 d = near.balls[k].centre - point;
        isOpen = dot(d, d) >= (near.balls[k].radius + growth) * (near.balls[k].radius + growth);
      }
      open += isOpen ? 1 : 0;
    }
    // A sliver that the points miss is still a pore.
    return std::max(static_cast<float>(open) / kPoints, 1e-6F);
  }

  /// By whole steps of the lattice, which keeps points evenly spread.
  MEANDER_KERNEL Float3 intoVoronoiCell(Float3 point) const {
    for (int k = 0; k < solid.stencil.directions; ++k) {
      const Float3& step = solid.facets[k].step;
      if (dot(point, step) <= 0.5001F * dot(step, step)) continue;
      point = point - step;
      k = -1;
    }
    return point;
  }

  /// Returns the voxel's open volume.
  MEANDER_KERNEL float measure(VoxelIndex voxel, float* shares) const {
    constexpr int kMostForWalls = 10;
    const Voxel at = solid.shape.voxelAt(voxel);
    const bool isWhollyOpen = solid.clearance[voxel] >= probe + solid.reach;
    NearSpheres near;
    // A wall's third sphere may stand a little off.
    const double margin = findsThinWalls ? solid.voxelSize : 0;
    if (!isWhollyOpen) {
      near.gather(solid.tree, centreOf(solid.grid, at), solid.reach + margin, probe + solid.reach + margin,
                  solid.voxelSize, NearSpheres::kMost);
    }
    const auto growth = static_cast<float>(probe / solid.voxelSize);
    for (int k = 0; k < solid.stencil.directions; ++k) {
      if (!isOwn(at, k)) continue;
      const Facet& facet = solid.facets[k];
      shares[k] = FacetOpening(facet, near, growth).share();
      if (findsThinWalls && shares[k] > 0 && narrowestWindow(near, kMostForWalls, facet.step, solid.up) < growth)
        shares[k] = 0;
    }
    return openVolume(voxel, near, growth);
  }
};

template <class Ex>
struct SharedVoxels {
  VoxelSet<Ex> set;  ///< Those with an open facet.
  Buffer<Ex, float> shares;
  Buffer<Ex, float> volumes;  ///< Per row, the open share of the voxel.
};

template <class Ex>
SharedVoxels<Ex> measureOpenShares(Ex& ex, const SpheresOnGrid& solid, double probe, double meanRadius) {
  const int directions = solid.stencil.directions;
  const VoxelSet<Ex> near =
      selectVoxels(ex, solid.shape, AtLeast{solid.clearance, static_cast<float>(probe - solid.reach)});
  const VoxelSetView candidates = near.view();
  const Buffer<Ex, float> allShares(ex, static_cast<std::size_t>(candidates.rows) * directions);
  const OpenShares all{allShares.data(), directions};
  const Buffer<Ex, float> allVolumes(ex, candidates.rows);
  float* volume = allVolumes.data();
  const ShareMeter meter{solid, probe, solid.reach < 0.7 * (meanRadius + probe)};
  ex.forEach(
      candidates.rows, MEANDER_LAMBDA(int row) { volume[row] = meter.measure(candidates.voxelOf[row], &all(row, 0)); });
  ex.forEach(
      candidates.rows, MEANDER_LAMBDA(int row) {
        const Voxel at = candidates.shape.voxelAt(candidates.voxelOf[row]);
        for (int k = 0; k < directions; ++k) {
          const VoxelIndex other = candidates.shape.find(at + meter.solid.stencil.offsets[k]);
          if (other < 0) continue;
          if (!candidates.contains(other)) {
            all(row, k) = 0;
          } else if (k % 2 == 1) {
            all(row, k) = all(candidates.rowOf(other), k - 1);
          }
        }
      });

  const auto hasOpenFacet = MEANDER_LAMBDA(VoxelIndex voxel)->bool {
    for (int k = 0; k < directions && candidates.contains(voxel); ++k) {
      if (all(candidates.rowOf(voxel), k) > 0) return true;
    }
    return false;
  };
  SharedVoxels<Ex> open{selectVoxels(ex, solid.shape, hasOpenFacet), {}, {}};
  const VoxelSetView set = open.set.view();
  open.shares = Buffer<Ex, float>(ex, static_cast<std::size_t>(set.rows) * directions);
  open.volumes = Buffer<Ex, float>(ex, set.rows);
  float* keptVolume = open.volumes.data();
  const OpenShares kept{open.shares.data(), directions};
  ex.forEach(
      set.rows, MEANDER_LAMBDA(int row) {
        const int source = candidates.rowOf(set.voxelOf[row]);
        keptVolume[row] = volume[source];
        for (int k = 0; k < directions; ++k) kept(row, k) = all(source, k);
      });
  return open;
}

/// In voxels, of the rows for which `counts` holds.
template <class Ex, class Counts>
double openVolume(Ex& ex, const Buffer<Ex, float>& volumes, const Counts& counts) {
  const float* volume = volumes.data();
  const auto addRow = MEANDER_LAMBDA(int row, Total<double>& part) { part.value += counts(row) ? volume[row] : 0; };
  return ex.template reduce<Total<double>>(static_cast<int>(volumes.size()), addRow).value;
}

}  // namespace meander::kernels
