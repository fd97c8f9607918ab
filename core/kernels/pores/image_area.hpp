#pragma once

#include "core/kernels/pores/pore_circuit.hpp"

/// The area of the connected pores' wall in an image. Counting the faces between open and closed voxels would give up
/// to √3 times too much; each face counts instead with its projection on the true wall, which the divergence theorem
/// makes right.
namespace meander::kernels {

/// From the open voxel `at` into the wall beyond the step `out`: the image's gradient on that face, blurred over three
/// voxels. A narrower blur follows the staircase, and gives a ball 3% too much.
struct ImageWall {
  Triple<Vec3> perVoxel;  ///< The gradients of the voxel coordinates.
  Mask mask{};

  MEANDER_KERNEL Vec3 operator()(const VoxelSetView& set, const Voxel& at, const Voxel& out) const {
    const Triple<float> face = tripleCast<float>(out) / 2;
    Triple<float> gradient{};
    for (int code = 0; code < 343; ++code) {
      const Voxel offset{code % 7 - 3, code / 7 % 7 - 3, code / 49 - 3};
      const Triple<float> d = tripleCast<float>(offset) - face;
      const float window = 1 - dot(d, d) / 9;
      if (window <= 0) continue;
      Voxel there = at + offset;
      for (int k = 0; k < 3; ++k) {
        if (!set.shape.periodic[k]) there[k] = std::min(std::max(there[k], 0), set.shape.counts[k] - 1);
      }
      // What the mask hides counts as half closed, which tilts the wall neither way.
      const VoxelIndex voxel = set.shape.find(there);
      if (!set.contains(voxel)) gradient += d * (window * window * (mask.excludes(voxel) ? 0.5F : 1));
    }
    // Structure as fine as the blur has no direction but the face's own.
    const Vec3 slope = dot(gradient, face) > 0.05F ? tripleCast<double>(gradient) : tripleCast<double>(out);
    return perVoxel.x * slope.x + perVoxel.y * slope.y + perVoxel.z * slope.z;
  }
};

template <class Visit>
MEANDER_KERNEL void forWallFaces(const VoxelGraph& graph, const Mask& mask, int row, Visit visit) {
  const bool enclosed = graph.stencil.directions == 6 && graph.links[row] == 63;
  if (enclosed || graph.links[row] == kFloating) return;
  const Voxel at = graph.set.shape.voxelAt(graph.set.voxelOf[row]);
  for (int face = 0; face < 6; ++face) {
    const Voxel out = along(face / 2, face % 2 == 0 ? 1 : -1);
    const VoxelIndex other = graph.set.shape.find(at + out);
    if (other >= 0 && !graph.set.contains(other) && !mask.excludes(other)) visit(at, out);
  }
}

/// The projections are averaged over a fixed sample of the faces, which errs by about 0.1%.
template <class Ex>
double imageWallArea(Ex& ex, const VoxelGraph& circuit, const Grid& grid, const Mask& mask) {
  constexpr double kSampledFaces = 100'000;
  const auto countFaces = MEANDER_LAMBDA(int row, Count& part) {
    forWallFaces(circuit, mask, row, [&](const Voxel&, const Voxel&) { ++part.value; });
  };
  const auto faces = static_cast<double>(ex.template reduce<Count>(circuit.set.rows, countFaces).value);
  if (faces == 0) return 0;
  const auto sampledBelow = static_cast<std::uint32_t>(kMaxAtomsInNetwork * std::min(1.0, kSampledFaces / faces));
  const Triple<Vec3> perVoxel = voxelGradients(grid);
  const ImageWall wall{perVoxel, mask};
  // Listed first, or each would hold up the threads beside it.
  const VoxelSet<Ex> sample =
      selectRows(ex, circuit.set, MEANDER_LAMBDA(int row)->bool { return scramble(row) < sampledBelow; });
  const VoxelSetView sampled = sample.view();
  const auto addProjections = MEANDER_LAMBDA(int k, Total<Vec3>& part) {
    const int row = circuit.set.rowOf(sampled.voxelOf[k]);
    forWallFaces(circuit, mask, row, [&](const Voxel& at, const Voxel& out) {
      const Vec3 inward = wall(circuit.set, at, out);
      const Vec3 face = perVoxel.x * out.x + perVoxel.y * out.y + perVoxel.z * out.z;
      const double length = norm(inward);
      part.value += Vec3{length > 0 ? dot(face, inward) / length : norm(face), 1, 0};
    });
  };
  const Vec3 sums = ex.template reduce<Total<Vec3>>(sampled.rows, addProjections).value;
  return grid.voxelVolume() * faces * sums.x / sums.y;
}

}  // namespace meander::kernels
