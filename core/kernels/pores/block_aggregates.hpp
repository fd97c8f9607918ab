#pragma once

#include "core/kernels/pores/pore_matrix.hpp"
#include "core/kernels/solver/aggregation.hpp"

/// The first coarse level of voxels. The grid is cut into blocks of 3 × 3 × 3, and an aggregate is what strong links
/// hold together within one. It takes 8 bytes, and its rows take none.
namespace meander::kernels {

inline constexpr int kBlockEdge = 3;
inline constexpr int kBlockVoxels = kBlockEdge * kBlockEdge * kBlockEdge;

MEANDER_HD constexpr Voxel placeInBlock(int bit) { return {bit % 3, bit / 3 % 3, bit / 9}; }

struct alignas(8) BlockPart {
  std::uint32_t corner;   ///< The block's first voxel.
  std::uint32_t members;  ///< Bit 9 z + 3 y + x.
};

struct BlockMembers {
  static constexpr int kUsualNeighbours = 10;

  VoxelSetView set;
  const BlockPart* parts;

  /// At most.
  MEANDER_KERNEL static int sizeOf(int) { return kBlockVoxels; }

  /// Calls visit(row) for the aggregate's rows. Neighbouring aggregates share their loads, so each has one lane.
  template <class Visit>
  MEANDER_KERNEL void forEach(int aggregate, Visit visit, int = 0, int = 1) const {
    const BlockPart part = parts[aggregate];
    const auto line = static_cast<std::uint32_t>(set.shape.counts.x);
    const std::uint32_t layer = line * set.shape.counts.y;
    for (int k = 0; k < kBlockEdge * kBlockEdge; ++k) {
      const std::uint32_t bits = part.members >> kBlockEdge * k & 7;
      if (bits == 0) continue;
      const std::uint32_t first = part.corner + k % kBlockEdge * line + k / kBlockEdge * layer;
      const int row = set.rowOf(first + lowestBit(bits));
      visit(row);
      if (bits == 5) {
        visit(set.rowOf(first + 2));
      } else if (bits == 3 || bits >= 6) {
        visit(row + 1);
        if (bits == 7) visit(row + 2);
      }
    }
  }
};

template <class Ex>
struct BlockAggregates {
  int count = 0;
  Buffer<Ex, int> aggregateOf;  ///< -1 for a row that smoothing alone settles.
  Buffer<Ex, BlockPart> parts;
  VoxelSetView set{};
  double contrast = 1;  ///< Of the rows that were grouped: their greatest weight over their least.

  BlockMembers rows() const { return {set, parts.data()}; }
};

/// One block's voxels that are in the set.
struct Block {
  const VoxelSetView& set;
  Voxel corner;
  std::uint32_t members = 0;  ///< As in a BlockPart.

  MEANDER_KERNEL Block(const VoxelSetView& whole, const Voxel& place) : set(whole), corner(place * int{kBlockEdge}) {
    const Voxel room = set.shape.counts - corner;
    const int width = std::min(room.x, int{kBlockEdge});
    for (int z = 0; z < std::min(room.z, int{kBlockEdge}); ++z) {
      for (int y = 0; y < std::min(room.y, int{kBlockEdge}); ++y) {
        const std::uint32_t line = set.membersFrom(set.shape.indexOf(corner + Voxel{0, y, z}), width);
        members |= line << kBlockEdge * (kBlockEdge * z + y);
      }
    }
  }

  /// Calls visit(bit, row) for each.
  template <class Visit>
  MEANDER_KERNEL void forRows(Visit visit) const {
    for (std::uint32_t left = members; left != 0; left &= left - 1)
      visit(lowestBit(left), set.rowOf(set.shape.indexOf(corner + placeInBlock(lowestBit(left)))));
  }

  /// The bit that an offset leads to; -1 outside the block or the cell.
  MEANDER_KERNEL int bitBeyond(int bit, const Voxel& offset) const {
    const Voxel to = placeInBlock(bit) + offset;
    for (int k = 0; k < 3; ++k) {
      if (to[k] < 0 || to[k] >= kBlockEdge || to[k] >= set.shape.counts[k] - corner[k]) return -1;
    }
    return (to.z * kBlockEdge + to.y) * kBlockEdge + to.x;
  }
};

/// Numbers a block's aggregates from 0 in `aggregateOf`, and returns how many there are.
template <class Shares>
MEANDER_KERNEL int groupBlock(const PoreMatrix<Shares>& matrix, const Block& block, int* aggregateOf, Extent& weights) {
  if (block.members == 0) return 0;
  float greatest[kBlockVoxels];
  std::uint32_t left = 0;
  block.forRows([&](int bit, int row) {
    const RowWeights own = weightsOfRow(matrix, row);
    weights.merge({own.least, own.greatest});
    greatest[bit] = own.greatest;
    left |= own.isLeftOut ? 0 : 1U << bit;
  });

  std::uint32_t joined[kBlockVoxels] = {};
  block.forRows([&](int bit, int row) {
    if ((left >> bit & 1) == 0) return;
    int leader = -1;
    float pull = kStrength * greatest[bit];
    std::uint32_t strong = 0;
    matrix.forLinks(row, [&](const PoreLink& link) {
      const int other = block.bitBeyond(bit, matrix.graph.stencil.offsets[link.direction]);
      if (other < 0 || (left >> other & 1) == 0) return;
      const float weight = matrix.weightOf(row, link);
      if (weight >= kStrength * std::max(greatest[bit], greatest[other])) strong |= 1U << other;
      if (weight < pull) return;
      pull = weight;
      leader = other;
    });
    joined[bit] |= strong;
    // A row without a strong link here follows the neighbour that it depends on most, and so bridges nothing.
    if (strong != 0 || leader < 0) return;
    joined[bit] |= 1U << leader;
    joined[leader] |= 1U << bit;
  });

  std::uint8_t ordinalOf[kBlockVoxels] = {};  // From 1.
  int count = 0;
  for (; left != 0; ++count) {
    for (std::uint32_t front = left & (0 - left); front != 0; front &= left) {
      const int bit = lowestBit(front);
      ordinalOf[bit] = static_cast<std::uint8_t>(count + 1);
      left &= ~(1U << bit);
      front |= joined[bit];
    }
  }
  block.forRows([&](int bit, int row) { aggregateOf[row] = ordinalOf[bit] - 1; });
  return count;
}

template <class Ex, class Shares>
BlockAggregates<Ex> aggregate(Ex& ex, const PoreMatrix<Shares>& matrix) {
  const VoxelSetView set = matrix.graph.set;
  const GridShape blocks{(set.shape.counts + Voxel{kBlockEdge - 1, kBlockEdge - 1, kBlockEdge - 1}) / kBlockEdge, {}};
  const int blockCount = launchSize(blocks);
  BlockAggregates<Ex> aggregates{0, Buffer<Ex, int>(ex, matrix.rows), {}, set};
  const Buffer<Ex, int> offsets(ex, blockCount + 1);
  int* aggregateOf = aggregates.aggregateOf.data();
  int* first = offsets.data();
  const auto weights = ex.template reduce<Extent>(
      blockCount, MEANDER_LAMBDA(int index, Extent& part) {
        first[index] = groupBlock(matrix, Block(matrix.graph.set, blocks.voxelAt(index)), aggregateOf, part);
      });
  aggregates.contrast = std::max(1.0, weights.high / weights.low);
  aggregates.count = countsToOffsets(ex, offsets);
  aggregates.parts = Buffer<Ex, BlockPart>(ex, aggregates.count);
  BlockPart* parts = aggregates.parts.data();
  ex.forEach(
      blockCount, MEANDER_LAMBDA(int index) {
        if (first[index] == first[index + 1]) return;
        const Block block(set, blocks.voxelAt(index));
        const auto corner = static_cast<std::uint32_t>(set.shape.indexOf(block.corner));
        for (int k = first[index]; k < first[index + 1]; ++k) parts[k] = {corner, 0};
        block.forRows([&](int bit, int row) {
          if (aggregateOf[row] >= 0) parts[aggregateOf[row] += first[index]].members |= 1U << bit;
        });
      });
  return aggregates;
}

}  // namespace meander::kernels
