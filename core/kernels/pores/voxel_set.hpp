#pragma once

#include <bit>

#include "core/kernels/base/buffer.hpp"
#include "core/model/pore_values.hpp"

/// Voxels, and sets of them. A set's members are numbered in the grid's order, and called rows.
namespace meander::kernels {

using Voxel = Triple<int>;

/// The index arithmetic of a grid.
struct GridShape {
  Triple<int> counts;
  Triple<bool> periodic;

  MEANDER_HD int size() const { return counts.x * counts.y * counts.z; }
  MEANDER_HD int indexOf(const Voxel& at) const { return (at.z * counts.y + at.y) * counts.x + at.x; }
  /// The change of index over an offset that stays in the cell.
  int strideOf(const Voxel& offset) const {
    return static_cast<int>((std::int64_t{offset.z} * counts.y + offset.y) * counts.x + offset.x);
  }
  MEANDER_HD Voxel voxelAt(int index) const {
    const int line = index / counts.x;
    return {index - line * counts.x, line % counts.y, line / counts.y};
  }

  /// The image of the cell that a voxel lies in.
  MEANDER_HD int imageOf(int coordinate, int axis) const {
    const int n = counts[axis];
    return coordinate < 0 ? (coordinate + 1) / n - 1 : coordinate < n ? 0 : coordinate / n;
  }
  MEANDER_HD Shift imageOf(const Voxel& at) const { return {imageOf(at.x, 0), imageOf(at.y, 1), imageOf(at.z, 2)}; }

  /// Wraps a coordinate into the cell; -1 beyond a face that is not periodic.
  MEANDER_HD int wrap(int coordinate, int axis) const {
    const int image = imageOf(coordinate, axis);
    return image != 0 && !periodic[axis] ? -1 : coordinate - image * counts[axis];
  }
  /// The index of the wrapped voxel, or -1.
  MEANDER_HD int find(const Voxel& at) const {
    const Voxel inside{wrap(at.x, 0), wrap(at.y, 1), wrap(at.z, 2)};
    return inside.x < 0 || inside.y < 0 || inside.z < 0 ? -1 : indexOf(inside);
  }
};

inline GridShape shapeOf(const Grid& grid) { return {grid.counts, grid.cell.periodic}; }

MEANDER_HD inline Voxel along(int axis, int steps) {
  return {axis == 0 ? steps : 0, axis == 1 ? steps : 0, axis == 2 ? steps : 0};
}

/// A place given in voxels from the cell's origin, relative to that origin.
MEANDER_HD inline Vec3 placeOf(const Grid& grid, const Vec3& voxels) {
  return grid.step(0) * voxels.x + grid.step(1) * voxels.y + grid.step(2) * voxels.z;
}

MEANDER_HD inline Vec3 centreOf(const Grid& grid, const Voxel& voxel) {
  return placeOf(grid, tripleCast<double>(voxel) + Vec3{0.5, 0.5, 0.5});
}

/// The gradient of each coordinate of a place.
inline Triple<Vec3> voxelGradients(const Grid& grid) {
  const auto gradient = [&](int k) { return grid.cell.reciprocal(k) * grid.counts[k]; };
  return {gradient(0), gradient(1), gradient(2)};
}

/// A point of the unit cube. Powers of the root of x⁴ = x + 1 spread them evenly, with no period that a crystal could
/// share.
MEANDER_KERNEL inline Vec3 evenlySpread(int sample) {
  const Vec3 turns = Vec3{0.8191725133961645, 0.6710436067037893, 0.5497004779019703} * (sample + 0.5);
  return {turns.x - std::floor(turns.x), turns.y - std::floor(turns.y), turns.z - std::floor(turns.z)};
}

/// 32 voxels. At a quarter of a byte per voxel the whole set stays in cache, so a neighbour's row costs no memory
/// traffic.
struct alignas(8) SetWord {
  std::uint32_t members;
  int rowsBefore;
};

/// A set that fills the grid stores no list, since its rows are the voxels.
struct VoxelOfRow {
  const int* list;

  MEANDER_KERNEL int operator[](int row) const { return list != nullptr ? list[row] : row; }
};

struct VoxelSetView {
  GridShape shape;
  int rows;
  const SetWord* words;
  VoxelOfRow voxelOf;

  MEANDER_HD bool isFull() const { return rows == shape.size(); }
  /// False for -1.
  MEANDER_KERNEL bool contains(int voxel) const {
    return voxel >= 0 && (words[voxel >> 5].members >> (voxel & 31) & 1) != 0;
  }
  MEANDER_KERNEL int rowOf(int voxel) const {
    const SetWord word = words[voxel >> 5];
    return word.rowsBefore + countBits(word.members & ((1U << (voxel & 31)) - 1));
  }
};

template <class Ex>
struct VoxelSet {
  GridShape shape{};
  Buffer<Ex, SetWord> words;
  Buffer<Ex, int> voxelOf;
  int rows = 0;

  VoxelSetView view() const { return {shape, rows, words.data(), {voxelOf.data()}}; }
};

struct AtLeast {
  const float* values;
  float least;

  MEANDER_KERNEL bool operator()(int voxel) const { return values[voxel] >= least; }
};

/// The voxels for whose index `isMember` holds.
template <class Ex, class IsMember>
VoxelSet<Ex> selectVoxels(Ex& ex, const GridShape& shape, const IsMember& isMember) {
  const int voxels = shape.size();
  const int wordCount = (voxels + 31) / 32;
  VoxelSet<Ex> set{shape, Buffer<Ex, SetWord>(ex, wordCount), {}};
  const Buffer<Ex, int> offsets(ex, wordCount + 1);
  SetWord* words = set.words.data();
  int* before = offsets.data();
  ex.forEach(
      wordCount, MEANDER_LAMBDA(int word) {
        std::uint32_t members = 0;
        const int bits = std::min(32, voxels - 32 * word);
        for (int bit = 0; bit < bits; ++bit) members |= (isMember(32 * word + bit) ? 1U : 0U) << bit;
        words[word].members = members;
        before[word] = countBits(members);
      });
  set.rows = countsToOffsets(ex, offsets);
  set.voxelOf = Buffer<Ex, int>(ex, set.rows < voxels ? set.rows : 0);
  int* voxelOf = set.voxelOf.data();
  ex.forEach(
      wordCount, MEANDER_LAMBDA(int word) {
        int row = words[word].rowsBefore = before[word];
        if (voxelOf == nullptr) return;
        for (std::uint32_t left = words[word].members; left != 0; left &= left - 1) {
          voxelOf[row++] = 32 * word + lowestBit(left);
        }
      });
  return set;
}

}  // namespace meander::kernels
