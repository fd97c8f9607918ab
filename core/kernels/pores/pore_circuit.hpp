#pragma once

#include "core/kernels/pores/open_shares.hpp"
#include "core/kernels/pores/pieces.hpp"
#include "core/kernels/solver/conjugate_gradients.hpp"

/// Open voxels under one boundary condition, as the solver's equations. No matrix is stored: a row is a voxel's index
/// and its link mask. The potential rises by 1 from face to face, or from each image of the cell to the next.
namespace meander::kernels {

/// Tied to its starting value. That fixes the free constant of a wrapping cluster, and the tie then carries no current.
inline constexpr LinkMask kAnchored = kLeavesCell << 1;
/// The whole mask of a voxel in a cluster that neither spans nor wraps: anchored, and without links.
inline constexpr LinkMask kFloating = kAnchored;

struct IsConnected {
  const LinkMask* links;  ///< Of a circuit.

  MEANDER_KERNEL bool operator()(int row) const { return links[row] != kFloating; }
};

struct PoreLink {
  int direction;
  int row;     ///< -1 for an electrode.
  int layers;  ///< Between the voxel and its electrode.
  int level;   ///< The electrode's potential, or what the link gains by entering another image.
};

/// `Shares` is one of the policies in link_shares.hpp.
template <class Shares>
struct PoreMatrix {
  int rows;
  VoxelGraph graph;  ///< Between electrodes, a link through either face ends on it.
  int axis;
  bool periodic;
  float weights[Stencil::kMostDirections];  ///< The conductances over the greatest.
  Shares shares;

  template <class Real>
  MEANDER_KERNEL Real shareOf(int row, const PoreLink& link) const {
    return shares.template of<Real>(row, link.direction, link.row < 0 ? row : link.row);
  }
  MEANDER_KERNEL float weightOf(int row, const PoreLink& link) const {
    return weights[link.direction] * shareOf<float>(row, link);
  }

  template <class Visit>
  MEANDER_KERNEL void forLinks(int row, Visit visit) const {
    const VoxelSetView& set = graph.set;
    const int mask = graph.links[row];
    const int voxel = set.voxelOf[row];
    if ((mask & kLeavesCell) == 0) {
      for (int k = 0; k < graph.stencil.directions; ++k) {
        if ((mask >> k & 1) != 0) visit(PoreLink{k, set.rowOf(voxel + graph.stencil.strides[k]), 0, 0});
      }
      return;
    }
    const Voxel at = set.shape.voxelAt(voxel);
    for (int k = 0; k < graph.stencil.directions; ++k) {
      if ((mask >> k & 1) == 0) continue;
      const Voxel to = at + graph.stencil.offsets[k];
      const int image = set.shape.imageOf(to[axis], axis);
      if (periodic || image == 0) {
        visit(PoreLink{k, set.rowOf(set.shape.find(to)), 0, image});
      } else {
        const int layers = image < 0 ? at[axis] : set.shape.counts[axis] - 1 - at[axis];
        visit(PoreLink{k, -1, layers, image < 0 ? 0 : 1});
      }
    }
  }

  /// How much better than a whole link one conducts that an electrode cuts short.
  template <class Real>
  MEANDER_KERNEL Real shortening(const PoreLink& link) const {
    if (link.row >= 0) return 1;
    return static_cast<Real>(2 * std::abs(graph.stencil.offsets[link.direction][axis])) /
           static_cast<Real>(2 * link.layers + 1);
  }

  MEANDER_KERNEL float groundingOf(int row) const {
    const int mask = graph.links[row];
    float grounding = (mask & kAnchored) != 0 ? 1.0F : 0.0F;
    if ((mask & kLeavesCell) == 0) return grounding;
    forLinks(row, [&](const PoreLink& link) {
      grounding += link.row < 0 ? weightOf(row, link) * shortening<float>(link) : 0;
    });
    return grounding;
  }

  template <class Visit>
  MEANDER_KERNEL void forEntries(int row, Visit visit) const {
    forLinks(row, [&](const PoreLink& link) {
      if (link.row >= 0 && link.row != row) visit(link.row, weightOf(row, link));
    });
  }

  MEANDER_KERNEL float apply(int row, const float* x) const {
    const int mask = graph.links[row];
    if (mask > kAllLinks) {
      const float own = x[row];
      float sum = (mask & kAnchored) != 0 ? own : 0;
      forLinks(row, [&](const PoreLink& link) {
        sum += weightOf(row, link) * shortening<float>(link) * (link.row < 0 ? own : own - x[link.row]);
      });
      return sum;
    }
    // A missing link leads to the row itself, and so adds nothing without a branch.
    const auto strideOf = [&](int k) { return graph.stencil.strides[k] & -(mask >> k & 1); };
    if constexpr (std::is_same_v<Shares, LabelLinks>) {
      if (graph.set.isFull()) return sumOfDrops(row, x, [&](int k) { return row + strideOf(k); });
    }
    const int voxel = graph.set.voxelOf[row];
    return sumOfDrops(row, x, [&](int k) { return graph.set.rowOf(voxel + strideOf(k)); });
  }

  template <class Neighbour>
  MEANDER_KERNEL float sumOfDrops(int row, const float* x, Neighbour neighbour) const {
    const float own = x[row];
    const auto drop = [&](int k) {
      const int other = neighbour(k);
      return shares.template of<float>(row, k, other) * (own - x[other]);
    };
    float sum = weights[0] * (drop(0) + drop(1)) + weights[2] * (drop(2) + drop(3)) + weights[4] * (drop(4) + drop(5));
    for (int k = 6; k < graph.stencil.directions; k += 2) sum += weights[k] * (drop(k) + drop(k + 1));
    return sum;
  }
};

/// With several labels that conduct, most voxels are rows, and memory is the limit.
template <>
inline constexpr bool kRecomputesProduct<PoreMatrix<LabelLinks>> = true;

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

  const PoreEquations<Shares> equations = made;
  const Buffer<Ex, PieceState> states = pieceStates(ex, pieces, which, needed);
  const PieceState* state = states.data();
  const int* pieceOf = pieces.pieceOf.data();
  const int* firstRow = pieces.firstRow.data();
  LinkMask* links = circuit.links.data();
  const auto poseRow = MEANDER_LAMBDA(int row, Count& part) {
    equations.potential[row] = equations.ramp(row);
    const int piece = pieceOf != nullptr ? pieceOf[row] : 0;
    int mask = kFloating;
    if (state[piece] != PieceState::Floating) {
      mask = equations.view.periodic ? graph.links[row] : linksBetweenElectrodes(graph, shares, row, which.axis);
      if (firstRow[piece] == row && state[piece] == PieceState::Anchored) mask |= kAnchored;
      ++part.value;
    }
    links[row] = static_cast<LinkMask>(mask);
  };
  circuit.connectedVoxels = ex.template reduce<Count>(rows, poseRow).value;
  return circuit;
}

}  // namespace meander::kernels
