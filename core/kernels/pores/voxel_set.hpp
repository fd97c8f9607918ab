#pragma once

#include "core/kernels/base/buffer.hpp"
#include "core/kernels/pores/grid_shape.hpp"

/// Sets of voxels. A set's members are numbered in the grid's order, and called rows.
namespace meander::kernels {

/// 32 voxels. At a quarter of a byte per voxel the whole set stays in cache, so a neighbour's row costs no memory
/// traffic.
struct alignas(8) SetWord {
  std::uint32_t members;
  int rowsBefore;
};

/// Words for `count` items, with bitsOf(word) as the members of each. They are not yet numbered.
template <class Ex, class BitsOf>
Buffer<Ex, SetWord> fillWords(Ex& ex, VoxelIndex count, const BitsOf& bitsOf) {
  Buffer<Ex, SetWord> filledWords(ex, (count + 31) / 32);
  SetWord* words = filledWords.data();
  ex.forEach(static_cast<int>(filledWords.size()), MEANDER_LAMBDA(int word) { words[word].members = bitsOf(word); });
  return filledWords;
}

/// The bits of that word, for the items below `count` of which `isMember` holds.
template <class IsMember>
MEANDER_KERNEL std::uint32_t bitsWhere(int word, VoxelIndex count, const IsMember& isMember) {
  const VoxelIndex first = 32 * VoxelIndex{word};
  const auto bits = static_cast<int>(std::min<VoxelIndex>(32, count - first));
  std::uint32_t members = 0;
  for (int bit = 0; bit < bits; ++bit) members |= (isMember(first + bit) ? 1U : 0U) << bit;
  return members;
}

/// Sets `rowsBefore`, and returns the number of members.
template <class Ex>
int numberMembers(Ex& ex, const Buffer<Ex, SetWord>& setWords) {
  const auto count = static_cast<int>(setWords.size());
  const Buffer<Ex, std::uint32_t> offsets(ex, count + 1);
  SetWord* words = setWords.data();
  std::uint32_t* before = offsets.data();
  ex.forEach(count, MEANDER_LAMBDA(int word) { before[word] = countBits(words[word].members); });
  const std::uint32_t members = countsToOffsets(ex, offsets);
  if (members > kMaxOpenVoxels) throw LimitError("more than the 2,000 million voxels that the solver takes are open");
  ex.forEach(count, MEANDER_LAMBDA(int word) { words[word].rowsBefore = static_cast<int>(before[word]); });
  return static_cast<int>(members);
}

/// A set that fills the grid stores no list, since its rows are the voxels.
struct VoxelOfRow {
  const std::uint32_t* list;

  MEANDER_KERNEL VoxelIndex operator[](int row) const {
    return list != nullptr ? list[row] : static_cast<std::uint32_t>(row);
  }
};

struct VoxelSetView {
  GridShape shape;
  int rows;
  const SetWord* words;
  VoxelOfRow voxelOf;

  MEANDER_HD bool isFull() const { return voxelOf.list == nullptr; }
  /// False for -1.
  MEANDER_KERNEL bool contains(VoxelIndex voxel) const {
    return voxel >= 0 && (words[voxel >> 5].members >> (voxel & 31) & 1) != 0;
  }
  /// Bit k tells of voxel `first + k`, for k below `count`, which is under 32.
  MEANDER_KERNEL std::uint32_t membersFrom(VoxelIndex first, int count) const {
    const auto index = static_cast<std::uint32_t>(first);
    const std::uint32_t beyond = (index & 31) + count > 32 ? words[(index >> 5) + 1].members : 0;
    const Word both = Word{beyond} << 32 | words[index >> 5].members;
    return static_cast<std::uint32_t>(both >> (index & 31)) & ((1U << count) - 1);
  }
  /// Of a voxel that is no member, it is the row of the next one.
  MEANDER_KERNEL int rowOf(VoxelIndex voxel) const {
    const auto index = static_cast<std::uint32_t>(voxel);
    const SetWord word = words[index >> 5];
    return word.rowsBefore + countBits(word.members & ((1U << (index & 31)) - 1));
  }
  /// `values[row]` of a member, and else `otherwise`.
  template <class T>
  MEANDER_KERNEL T valueAt(VoxelIndex voxel, const T* values, T otherwise) const {
    return contains(voxel) ? values[rowOf(voxel)] : otherwise;
  }
};

template <class Ex>
struct VoxelSet {
  GridShape shape{};
  Buffer<Ex, SetWord> words;
  Buffer<Ex, std::uint32_t> voxelOf;
  int rows = 0;

  VoxelSetView view() const { return {shape, rows, words.data(), {voxelOf.data()}}; }
};

struct AtLeast {
  const float* values;
  float least;

  MEANDER_KERNEL bool operator()(VoxelIndex index) const { return values[index] >= least; }
};

/// From words whose members are set.
template <class Ex>
VoxelSet<Ex> setOfWords(Ex& ex, const GridShape& shape, Buffer<Ex, SetWord> members) {
  VoxelSet<Ex> set{shape, std::move(members), {}};
  set.rows = numberMembers(ex, set.words);
  if (set.rows == shape.size()) return set;
  set.voxelOf = Buffer<Ex, std::uint32_t>(ex, std::max(set.rows, 1));
  const SetWord* words = set.words.data();
  std::uint32_t* voxelOf = set.voxelOf.data();
  ex.forEach(
      static_cast<int>(set.words.size()), MEANDER_LAMBDA(int word) {
        int row = words[word].rowsBefore;
        for (std::uint32_t left = words[word].members; left != 0; left &= left - 1)
          voxelOf[row++] = 32U * word + lowestBit(left);
      });
  return set;
}

/// The voxels for whose index `isMember` holds.
template <class Ex, class IsMember>
VoxelSet<Ex> selectVoxels(Ex& ex, const GridShape& shape, const IsMember& isMember) {
  const VoxelIndex voxels = shape.size();
  const auto bitsOf = MEANDER_LAMBDA(int word)->std::uint32_t { return bitsWhere(word, voxels, isMember); };
  return setOfWords(ex, shape, fillWords(ex, voxels, bitsOf));
}

/// The members of a set for whose row `keeps` holds.
template <class Ex, class Keeps>
VoxelSet<Ex> selectRows(Ex& ex, const VoxelSetView& set, const Keeps& keeps) {
  const auto bitsOf = MEANDER_LAMBDA(int word)->std::uint32_t {
    std::uint32_t kept = 0;
    int row = set.words[word].rowsBefore;
    for (std::uint32_t left = set.words[word].members; left != 0; left &= left - 1)
      kept |= keeps(row++) ? left & (0 - left) : 0;
    return kept;
  };
  return setOfWords(ex, set.shape, fillWords(ex, set.shape.size(), bitsOf));
}

/// The voxels whose byte in the host's memory is not 0. They pass in pieces, so the bytes never take room of their own.
template <class Ex>
VoxelSet<Ex> uploadVoxelSet(Ex& ex, const GridShape& shape, std::span<const std::uint8_t> bytes) {
  constexpr std::size_t kPiece = 64 << 20;
  Buffer<Ex, SetWord> members(ex, (bytes.size() + 31) / 32);
  const Buffer<Ex, std::uint8_t> piece(ex, std::min(kPiece, bytes.size()));
  const std::uint8_t* open = piece.data();
  for (std::size_t first = 0; first < bytes.size(); first += kPiece) {
    const auto count = static_cast<int>(std::min(kPiece, bytes.size() - first));
    ex.copyIn(piece.data(), bytes.data() + first, count);
    SetWord* words = members.data() + first / 32;
    ex.forEach((count + 31) / 32, MEANDER_LAMBDA(int word) {
      words[word].members = bitsWhere(word, count, [&](VoxelIndex voxel) { return open[voxel] != 0; });
    });
  }
  return setOfWords(ex, shape, std::move(members));
}

/// Per voxel, `values[row]` for a member and else `otherwise`.
template <class Ex, class T>
Buffer<Ex, T> spreadOverGrid(Ex& ex, const VoxelSetView& set, const T* values, T otherwise) {
  Buffer<Ex, T> spread(ex, set.shape.size());
  T* all = spread.data();
  forEachVoxel(ex, set.shape, MEANDER_LAMBDA(VoxelIndex voxel) { all[voxel] = set.valueAt(voxel, values, otherwise); });
  return spread;
}

}  // namespace meander::kernels
