#pragma once

#include "core/kernels/pores/link_shares.hpp"
#include "core/kernels/pores/stencil.hpp"
#include "core/kernels/solver/matrix.hpp"

/// Open voxels as the solver's matrix. None is stored: a row is a voxel's index and its link mask.
namespace meander::kernels {

/// Tied to its starting value. That fixes the free constant of a wrapping cluster, and the tie then carries no current.
inline constexpr LinkMask kAnchored = kLeavesCell << 1;
/// The whole mask of a voxel in a cluster that neither spans nor wraps: anchored, and without links.
inline constexpr LinkMask kFloating = kAnchored;

struct IsConnected {
  const LinkMask* links;  ///< Of a circuit.

  MEANDER_KERNEL bool operator()(int row) const { return links[row] != kFloating; }
};

/// Where the stencil is the six faces, a circuit's mask has room to tell which links leave the cell: bit 6 + k.
inline constexpr int kFirstLeavingBit = 6;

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
  bool isCubic;               ///< The stencil is the faces along x, y and z, in that order.
  VoxelIndex wrapStrides[6];  ///< Then: the change of index over a link that leaves the cell.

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
    const VoxelIndex voxel = set.voxelOf[row];
    if ((mask & kLeavesCell) == 0) {
      for (int k = 0; k < graph.stencil.directions; ++k) {
        if ((mask >> k & 1) != 0) visit(PoreLink{k, set.rowOf(voxel + graph.stencil.strides[k]), 0, 0});
      }
      return;
    }
    // One warp in six holds a voxel at a face, so those of the usual grid must do without divisions.
    if (isCubic) {
      for (std::uint32_t left = mask & ((1 << kFirstLeavingBit) - 1); left != 0; left &= left - 1) {
        const int k = lowestBit(left);
        const bool leaves = (mask >> (kFirstLeavingBit + k) & 1) != 0;
        const int image = leaves && k / 2 == axis ? 1 - 2 * (k % 2) : 0;
        const bool isElectrode = image != 0 && !periodic;
        visit(PoreLink{k, isElectrode ? -1 : set.rowOf(voxel + (leaves ? wrapStrides[k] : graph.stencil.strides[k])), 0,
                       isElectrode ? std::max(image, 0) : image});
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
    if (isCubic) return 2;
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

  MEANDER_KERNEL float diagonalOf(int row, float factor) const {
    const int mask = graph.links[row];
    float sum = 0;
    if (mask > kAllLinks) {
      forEntries(row, [&](int, float weight) { sum += weight; });
      return groundingOf(row) + factor * sum;
    }
    const auto ofPair = [&](int k) { return weights[k] * static_cast<float>((mask >> k & 1) + (mask >> (k + 1) & 1)); };
    sum = ofPair(0) + ofPair(2) + ofPair(4);
    for (int k = 6; k < graph.stencil.directions; k += 2) sum += ofPair(k);
    return factor * sum;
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
    const auto strideOf = [&](int k) {
      return static_cast<std::uint32_t>(graph.stencil.strides[k]) & -(mask >> k & 1);
    };
    if constexpr (std::is_same_v<Shares, LabelLinks>) {
      if (graph.set.isFull()) return sumOfDrops(row, x, [&](int k) { return static_cast<int>(row + strideOf(k)); });
    }
    const auto voxel = static_cast<std::uint32_t>(graph.set.voxelOf[row]);
    return sumOfDrops(row, x, [&](int k) {
      // Neighbours along x are neighbouring rows.
      const bool isAlongX = k < 2 && graph.stencil.strides[0] == 1;
      return isAlongX ? static_cast<int>(row + strideOf(k)) : graph.set.rowOf(voxel + strideOf(k));
    });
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

/// In an image, memory is the limit.
template <class Shares>
inline constexpr bool kRecomputesProduct<PoreMatrix<Shares>> = Shares::kAreWhole;

template <>
inline constexpr bool kHasCheapDiagonal<PoreMatrix<WholeLinks>> = true;

}  // namespace meander::kernels
