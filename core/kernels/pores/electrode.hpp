#pragma once

#include "core/kernels/pores/image_area.hpp"

/// The electrode tortuosity factor (Nguyen et al. 2020) of an image. At low frequency every piece of wall draws the
/// same charging current through the lower face, so the real part of the impedance takes one real solve:
///
///   K x = c,   R = c·x / (Σ c)²,   τ = 3 R G
///
/// c is each voxel's area of wall, K the conductance matrix with the lower face at 0 and the upper face closed, and
/// G = ε D A / L the conductance that the pores would have if they were straight.
namespace meander::kernels {

/// K x = `current` c. The solver minimises xᵀK x − 2 `current` c·x, whose least value is −`current`² cᵀK⁻¹c.
template <class Shares>
struct ChargingEquations {
  PoreEquations<Shares> pores;
  double scale;
  const float* walls;
  double current;  ///< Per unit of wall.

  PoreMatrix<Shares> matrix() const { return pores.view; }
  double* unknowns() const { return pores.potential; }

  template <class Ex>
  TrueResidual measureResidual(Ex& ex, float* residual) const {
    const ChargingEquations self = *this;
    return ex.template reduce<TrueResidual>(
        pores.view.rows, MEANDER_LAMBDA(int row, TrueResidual& part) {
          const double own = self.pores.potential[row];
          const double source = self.current * self.scale * self.walls[row];
          double inflow = source;
          double diagonal = 0;
          self.pores.view.forLinks(row, [&](const PoreLink& link) {
            const double conductance = self.pores.conductance(row, link) * self.scale;
            inflow += conductance * self.pores.rise(row, link);
            diagonal += conductance;
          });
          part.dissipation -= own * (source + inflow);
          residual[row] = static_cast<float>(inflow);
          part.addRow(inflow, diagonal * std::abs(own));
        });
  }
};

/// Closes the upper face, starts from a potential of 0, and gives each connected row its wall in units of the largest
/// face of a voxel. Returns their sum.
template <class Ex, class Shares>
double prepareCharging(Ex& ex, PoreCircuit<Ex, Shares>& circuit, const Grid& grid, const Mask& mask, float* walls) {
  const int axis = circuit.equations.view.axis;
  VoxelGraph graph = circuit.equations.view.graph;
  graph.set.shape.periodic[axis] = false;
  const Triple<Vec3> perVoxel = voxelGradients(grid);
  const Vec3 faces{norm(perVoxel.x), norm(perVoxel.y), norm(perVoxel.z)};
  const Vec3 areas = faces / std::max({faces.x, faces.y, faces.z});
  LinkMask* links = circuit.links.data();
  double* potential = circuit.potential.data();
  const auto prepareRow = MEANDER_LAMBDA(int row, Total<double>& part) {
    double wall = 0;
    forWallFaces(graph, mask, row,
                 [&](const Voxel&, const Voxel& out) { wall += std::abs(dot(areas, tripleCast<double>(out))); });
    walls[row] = static_cast<float>(wall);
    part.value += walls[row];
    potential[row] = 0;
    const int layersAbove = graph.set.shape.counts[axis] - 1 - graph.set.shape.voxelAt(graph.set.voxelOf[row])[axis];
    for (int k = 0; k < graph.stencil.directions; ++k) {
      if (graph.stencil.offsets[k][axis] > layersAbove) links[row] &= static_cast<LinkMask>(~(1 << k));
    }
  };
  return ex.template reduce<Total<double>>(graph.set.rows, prepareRow).value;
}

/// `conductivity` is what the shares are relative to.
template <class Ex, class Shares>
ElectrodeResult solveElectrode(Ex& ex, const VoxelGraph& graph, const Shares& shares, const Pieces<Ex>& pieces,
                               const Grid& grid, const Mask& mask, int axis, double conductivity) {
  ElectrodeResult result;
  PoreCircuit<Ex, Shares> circuit = posePores(ex, graph, shares, pieces, {axis, Boundary::Electrodes}, kLowerFace);
  if (circuit.connectedVoxels == 0) return result;
  const Buffer<Ex, float> walls(ex, graph.set.rows);
  const double wall = prepareCharging(ex, circuit, grid, mask, walls.data());
  if (wall == 0) return result;

  const double length = grid.cell.thickness(axis);
  const double straight =
      conductivity * sumOfConductivities(ex, graph.set.rows, shares, AnyRow{}) * grid.voxelVolume() / (length * length);
  // A total current of G makes the potentials about 1, as the solver's tolerances assume.
  ConjugateGradients<Ex, ChargingEquations<Shares>> solver(
      ex, {circuit.equations, circuit.equations.scale, walls.data(), straight / wall});
  while (!solver.state().finished) solver.step();
  result.state = solver.state();
  result.tau = -3 * result.state.current / straight;
  return result;
}

}  // namespace meander::kernels
