#pragma once

#include "core/kernels/pores/block_aggregates.hpp"
#include "core/kernels/pores/open_shares.hpp"
#include "core/kernels/pores/pieces.hpp"
#include "core/kernels/solver/conjugate_gradients.hpp"

/// Open voxels under one boundary condition, as the solver's equations. The potential rises by 1 from face to face, or
/// from each image of the cell to the next.
namespace meander::kernels {

template <class Shares>
struct PoreEquations {
  PoreMatrix<Shares> view;
  double scale;
  double* potential;

  PoreMatrix<Shares> matrix() const { return view; }
  double* unknowns() const { return potential; }

  MEANDER_KERNEL bool isConnected(int row) const { return view.graph.links[row] != kFloating; }
  MEANDER_KERNEL int layerOf(int row) const {
    return view.graph.set.shape.voxelAt(view.graph.set.voxelOf[row])[view.axis];
  }
  /// The potential if the field were uniform.
  MEANDER_KERNEL double ramp(int row) const { return (layerOf(row) + 0.5) / view.graph.set.shape.counts[view.axis]; }

  MEANDER_KERNEL double conductance(int row, const PoreLink& link) const {
    return view.graph.stencil.conductances[link.direction] * view.template shareOf<double>(row, link) *
           view.template shortening<double>(link);
  }
  MEANDER_KERNEL double rise(int row, const PoreLink& link) const {
    return (link.row < 0 ? 0 : potential[link.row]) - potential[row] + link.level;
  }

  template <class Ex>
  TrueResidual measureResidual(Ex& ex, float* residual) const {
    const PoreEquations self = *this;
    return ex.template reduce<TrueResidual>(
        view.rows, MEANDER_LAMBDA(int row, TrueResidual& part) {
          const bool anchored = (self.view.graph.links[row] & kAnchored) != 0;
          double inflow = anchored ? self.ramp(row) - self.potential[row] : 0;
          double diagonal = anchored ? 1 : 0;
          part.dissipation += inflow * inflow;
          self.view.forLinks(row, [&](const PoreLink& link) {
            const double conductance = self.conductance(row, link) * self.scale;
            const double rise = self.rise(row, link);
            inflow += conductance * rise;
            diagonal += conductance;
            part.dissipation += conductance * rise * rise * (link.row < 0 ? 1 : 0.5);
          });
          residual[row] = static_cast<float>(inflow);
          part.addRow(inflow, diagonal);
        });
  }
};

template <class Ex, class Shares>
struct PoreCircuit {
  Buffer<Ex, LinkMask> links;
  Buffer<Ex, double> potential;
  PoreEquations<Shares> equations{};
  std::int64_t connectedVoxels = 0;
};

/// One piece of each wrapping cluster is anchored.
enum class PieceState : std::uint8_t { Floating, Free, Anchored };

struct JoinedPiece {
  int piece;
  PieceState state;
};

template <class Ex>
Buffer<Ex, PieceState> pieceStates(Ex& ex, const Pieces<Ex>& pieces, Case which, int needed) {
  const bool periodic = which.boundary == Boundary::Periodic;
  Buffer<Ex, PieceState> states(ex, pieces.faces.size());
  PieceState* state = states.data();
  const int* faces = pieces.faces.data();
  ex.forEach(
      static_cast<int>(states.size()), MEANDER_LAMBDA(int piece) {
        state[piece] =
            !periodic && touchesFaces(faces[piece], which.axis, needed) ? PieceState::Free : PieceState::Floating;
      });
  std::vector<JoinedPiece> joined;
  for (const JoinedPieces& cluster : joinPieces(pieces.seams, which)) {
    if (!carries(cluster, which, needed)) continue;
    for (const int piece : cluster.pieces)
      joined.push_back({piece, periodic && piece == cluster.pieces[0] ? PieceState::Anchored : PieceState::Free});
  }
  const auto uploaded = upload<Ex, JoinedPiece>(ex, joined);
  const JoinedPiece* entries = uploaded.data();
  ex.forEach(static_cast<int>(joined.size()), MEANDER_LAMBDA(int k) { state[entries[k].piece] = entries[k].state; });
  return states;
}

/// A voxel's links once the cell is cut along `axis`: those through either face end on its electrode, provided that the
/// way straight to that face is open.
template <class Shares>
MEANDER_KERNEL int linksBetweenElectrodes(const VoxelGraph& graph, const Shares& shares, int row, int axis) {
  const VoxelSetView& set = graph.set;
  const Voxel at = set.shape.voxelAt(set.voxelOf[row]);
  int mask = graph.links[row];
  for (int k = 0; k < graph.stencil.directions; ++k) {
    const int image = set.shape.imageOf(at[axis] + graph.stencil.offsets[k][axis], axis);
    if (image == 0) continue;
    const int toFace = image < 0 ? -at[axis] : set.shape.counts[axis] - 1 - at[axis];
    const bool reaches = Shares::kAreWhole ? toFace == 0 || hasFacePath(set, at, along(axis, toFace))
                                           : shares.template of<float>(row, k, row) > 0;
    mask = reaches ? mask | 1 << k | kLeavesCell : mask & ~(1 << k);
  }
  return mask;
}

/// Bit k: direction k of the face stencil leads out of the cell.
MEANDER_KERNEL inline int facesOfCellAt(const VoxelSetView& set, int row) {
  const Voxel at = set.shape.voxelAt(set.voxelOf[row]);
  int faces = 0;
  for (int axis = 0; axis < 3; ++axis)
    faces |= ((at[axis] + 1 == set.shape.counts[axis] ? 1 : 0) | (at[axis] == 0 ? 2 : 0)) << 2 * axis;
  return faces;
}

/// Between electrodes, the clusters that touch the `needed` faces take part.
template <class Ex, class Shares>
PoreCircuit<Ex, Shares> posePores(Ex& ex, const VoxelGraph& graph, const Shares& shares, const Pieces<Ex>& pieces,
                                  Case which, int needed = kBothFaces) {
  const int rows = graph.set.rows;
  PoreCircuit<Ex, Shares> circuit{Buffer<Ex, LinkMask>(ex, rows), Buffer<Ex, double>(ex, rows)};
  const double* conductances = graph.stencil.conductances;
  PoreEquations<Shares>& made = circuit.equations;
  made.view = {rows,       {graph.set, graph.stencil, circuit.links.data()},
               which.axis, which.boundary == Boundary::Periodic,
               {},         shares};
  made.scale = 1 / *std::max_element(conductances, conductances + graph.stencil.directions);
  made.potential = circuit.potential.data();
  for (int k = 0; k < graph.stencil.directions; ++k)
    made.view.weights[k] = static_cast<float>(conductances[k] * made.scale);
  const Stencil faces = faceStencil(graph.set.shape);
  made.view.isCubic = graph.stencil.directions == faces.directions &&
                      std::equal(faces.offsets, faces.offsets + faces.directions, graph.stencil.offsets);
  for (int k = 0; k < faces.directions; ++k)
    made.view.wrapStrides[k] = faces.strides[k] * (1 - graph.set.shape.counts[k / 2]);

  const PoreEquations<Shares> equations = made;
  const Buffer<Ex, PieceState> states = pieceStates(ex, pieces, which, needed);
  const PieceState* state = states.data();
  const PieceOfRow pieceOf = pieces.pieceOf();
  const int* firstRow = pieces.firstRow.data();
  LinkMask* links = circuit.links.data();
  const auto poseRow = MEANDER_LAMBDA(int row, Count& part) {
    equations.potential[row] = equations.ramp(row);
    const int piece = pieceOf[row];
    int mask = kFloating;
    if (state[piece] != PieceState::Floating) {
      mask = equations.view.periodic ? graph.links[row] : linksBetweenElectrodes(graph, shares, row, which.axis);
      if (equations.view.isCubic && (mask & kLeavesCell) != 0)
        mask |= facesOfCellAt(graph.set, row) << kFirstLeavingBit;
      if (firstRow[piece] == row && state[piece] == PieceState::Anchored) mask |= kAnchored;
      ++part.value;
    }
    links[row] = static_cast<LinkMask>(mask);
  };
  circuit.connectedVoxels = ex.template reduce<Count>(rows, poseRow).value;
  return circuit;
}

}  // namespace meander::kernels
