#pragma once

#include "core/kernels/network/measures.hpp"
#include "core/kernels/pores/pore_circuit.hpp"

/// The currents in a solved pore space, summed and voxel by voxel.
namespace meander::kernels {

struct PoreFlow {
  Flow flow;  ///< Its flux is the flux density times the voxel's volume.
  double fromTop = 0;
  double toBottom = 0;
};

template <class Shares>
MEANDER_KERNEL PoreFlow flowAt(const PoreEquations<Shares>& equations, const Grid& grid, int row) {
  PoreFlow sums;
  Vec3 inSteps{};
  equations.view.forLinks(row, [&](const PoreLink& link) {
    const double drop = -equations.rise(row, link);
    const double current = equations.conductance(row, link) * drop;
    inSteps += tripleCast<double>(equations.view.graph.stencil.offsets[link.direction]) * (current / 2);
    sums.flow.outflow += current;
    sums.flow.dissipation += current * drop * (link.row < 0 ? 1 : 0.5);
    if (link.row < 0 && link.level == 1) sums.fromTop -= current;
    if (link.row < 0 && link.level == 0) sums.toBottom += current;
  });
  sums.flow.flux =
      grid.cell.toCartesian({inSteps.x / grid.counts.x, inSteps.y / grid.counts.y, inSteps.z / grid.counts.z});
  return sums;
}

template <class Ex, class Shares>
Measures measurePoreFlow(Ex& ex, const PoreEquations<Shares>& equations, const Grid& grid) {
  const auto addVoxel = MEANDER_LAMBDA(int row, FlowSums& part) {
    const PoreFlow own = flowAt(equations, grid, row);
    part.sums.current += own.flow.dissipation;
    part.sums.netFlux += own.flow.flux;
    part.sums.fluxMagnitudes += norm(own.flow.flux);
    part.sums.currentIn += own.fromTop;
    part.sums.currentOut += own.toBottom;
    part.sums.imbalance += own.flow.outflow * own.flow.outflow;
  };
  Measures measures = ex.template reduce<FlowSums>(equations.view.rows, addVoxel).sums;
  measures.imbalance = std::sqrt(measures.imbalance);
  return measures;
}

/// Role, Potential or Flux for every voxel of the grid, with `components` values each: 1 gives the flux's magnitude.
/// Any other field is NaN.
template <class Ex, class Shares>
Buffer<Ex, float> poreFieldValues(Ex& ex, const PoreEquations<Shares>& equations, const Grid& grid, Field field,
                                  int components) {
  const VoxelSetView set = equations.view.graph.set;
  const double voxelVolume = grid.voxelVolume();
  Buffer<Ex, float> values(ex, static_cast<std::size_t>(components) * set.shape.size());
  float* all = values.data();
  forEachVoxel(
      ex, set.shape, MEANDER_LAMBDA(VoxelIndex voxel) {
        float* own = all + static_cast<std::size_t>(components) * voxel;
        for (int k = 0; k < components; ++k) own[k] = static_cast<float>(kNoValue);
        if (!set.contains(voxel)) return;
        const int row = set.rowOf(voxel);
        const bool connected = equations.isConnected(row);
        if (field == Field::Role) *own = static_cast<float>(connected ? Role::Backbone : Role::Floating);
        if (!connected) return;
        if (field == Field::Potential) {
          const double potential = equations.potential[row];
          *own = static_cast<float>(equations.view.periodic ? potential : fmin(fmax(potential, 0.0), 1.0));
        } else if (field == Field::Flux) {
          const Vec3 flux = flowAt(equations, grid, row).flow.flux / voxelVolume;
          for (int k = 0; k < components; ++k) own[k] = static_cast<float>(components == 1 ? norm(flux) : flux[k]);
        }
      });
  return values;
}

}  // namespace meander::kernels
