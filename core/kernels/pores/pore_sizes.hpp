#pragma once

#include "core/kernels/pores/sphere_clearance.hpp"

/// For sample points, the largest empty sphere that contains each, among the spheres centred on voxels.
namespace meander::kernels {

/// Cubes of voxels, each with its largest sphere, so that most cubes need no closer look.
struct SphereCubes {
  Grid grid;
  GridShape shape;
  GridShape cubes;
  int edge;
  Voxel reach;  ///< In voxels: no sphere's centre lies further from a point that it contains.
  const float* clearance;
  const VoxelIndex* largest;  ///< Per cube, a voxel.

  /// Calls visit(from `at` to its corner, that corner wrapped, its size) for each cube within reach.
  template <class Visit>
  MEANDER_KERNEL void forCubesNear(const Voxel& at, Visit visit) const {
    Voxel low = at - reach;
    Voxel high = at + reach;
    for (int k = 0; k < 3; ++k) {
      if (shape.periodic[k]) continue;
      low[k] = std::max(low[k], 0);
      high[k] = std::min(high[k], shape.counts[k] - 1);
    }
    const auto start = [&](int axis) { return low[axis] - shape.wrap(low[axis], axis) % edge; };
    const auto size = [&](int corner, int axis) {
      return std::min(edge, shape.counts[axis] - shape.wrap(corner, axis));
    };
    for (int z = start(2); z <= high.z; z += size(z, 2)) {
      for (int y = start(1); y <= high.y; y += size(y, 1)) {
        for (int x = start(0); x <= high.x; x += size(x, 0)) {
          const Voxel inside{shape.wrap(x, 0), shape.wrap(y, 1), shape.wrap(z, 2)};
          visit(Voxel{x, y, z} - at, inside, Voxel{size(x, 0), size(y, 1), size(z, 2)});
        }
      }
    }
  }

  /// 0 if no sphere of at least the probe's radius contains that voxel's centre.
  MEANDER_KERNEL float largestRadiusAround(const Voxel& at, float probe) const {
    if (clearance[shape.indexOf(at)] < 0) return 0;
    const Triple<Triple<float>> steps{tripleCast<float>(grid.step(0)), tripleCast<float>(grid.step(1)),
                                      tripleCast<float>(grid.step(2))};
    const auto squared = [&](const Triple<float>& voxels) {
      const Triple<float> d = steps.x * voxels.x + steps.y * voxels.y + steps.z * voxels.z;
      return dot(d, d);
    };
    float best = 0;
    const auto offer = [&](float radius, const Voxel& offset) {
      if (radius > best && radius >= probe && squared(tripleCast<float>(offset)) <= radius * radius) best = radius;
    };
    forCubesNear(at, [&](const Voxel& offset, const Voxel& inside, const Voxel&) {
      const VoxelIndex voxel = largest[cubes.indexOf(inside / edge)];
      offer(clearance[voxel], offset + shape.voxelAt(voxel) - inside);
    });
    forCubesNear(at, [&](const Voxel& offset, const Voxel& inside, const Voxel& size) {
      const float most = clearance[largest[cubes.indexOf(inside / edge)]];
      if (most <= best || most < probe) return;
      const Triple<float> half = tripleCast<float>(size - Voxel{1, 1, 1}) / 2;
      const float spread =
          std::sqrt(std::max(std::max(squared(half), squared({-half.x, half.y, half.z})),
                             std::max(squared({half.x, -half.y, half.z}), squared({half.x, half.y, -half.z}))));
      if (std::sqrt(squared(tripleCast<float>(offset) + half)) - spread > most) return;
      for (Voxel k{}; k.z < size.z; ++k.z) {
        for (k.y = 0; k.y < size.y; ++k.y) {
          for (k.x = 0; k.x < size.x; ++k.x) offer(clearance[shape.indexOf(inside + k)], offset + k);
        }
      }
    });
    return best;
  }
};

/// Diameters. `greatest` is the greatest clearance, and finite.
template <class Ex>
Buffer<Ex, float> samplePoreSizes(Ex& ex, const Grid& grid, const float* clearance, double greatest, double probe,
                                  int samples) {
  const GridShape shape = shapeOf(grid);
  Voxel reach{};
  for (int k = 0; k < 3; ++k) {
    const double voxels = std::max(greatest, 0.0) * grid.counts[k] / grid.cell.thickness(k);
    reach[k] = static_cast<int>(std::min<double>(voxels, grid.counts[k]));
  }
  // This edge balances the number of cubes against the voxels in each.
  const int edge = 3 + static_cast<int>(std::sqrt(std::max({reach.x, reach.y, reach.z})));
  const GridShape cubes{(grid.counts + Voxel{edge - 1, edge - 1, edge - 1}) / edge, {}};
  const Buffer<Ex, VoxelIndex> largestVoxels(ex, cubes.size());
  VoxelIndex* largest = largestVoxels.data();
  ex.forEach(
      launchSize(cubes), MEANDER_LAMBDA(int cube) {
        const Voxel corner = cubes.voxelAt(cube) * edge;
        VoxelIndex best = shape.indexOf(corner);
        for (Voxel at = corner; at.z < std::min(corner.z + edge, shape.counts.z); ++at.z) {
          for (at.y = corner.y; at.y < std::min(corner.y + edge, shape.counts.y); ++at.y) {
            for (at.x = corner.x; at.x < std::min(corner.x + edge, shape.counts.x); ++at.x) {
              if (clearance[shape.indexOf(at)] > clearance[best]) best = shape.indexOf(at);
            }
          }
        }
        largest[cube] = best;
      });

  const SphereCubes spheres{grid, shape, cubes, edge, reach, clearance, largest};
  Buffer<Ex, float> diameters(ex, samples);
  float* diameter = diameters.data();
  ex.forEach(
      samples, MEANDER_LAMBDA(int sample) {
        const Vec3 fractions = evenlySpread(sample);
        Voxel at{};
        for (int k = 0; k < 3; ++k) at[k] = static_cast<int>(fractions[k] * shape.counts[k]);
        diameter[sample] = 2 * spheres.largestRadiusAround(at, static_cast<float>(probe));
      });
  return diameters;
}

}  // namespace meander::kernels
