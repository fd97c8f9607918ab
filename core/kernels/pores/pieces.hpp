#pragma once

#include <set>

#include "core/kernels/base/components.hpp"
#include "core/kernels/base/reductions.hpp"
#include "core/kernels/pores/seams.hpp"
#include "core/kernels/pores/stencil.hpp"

/// The connected pieces of a set of voxels inside the cell, and the seams between them. Every boundary condition's
/// clusters follow from those, without another pass over the voxels.
namespace meander::kernels {

template <class Ex>
struct Pieces {
  Buffer<Ex, int> pieceOf;  ///< Per row; numbered by their lowest row. Empty where there is only one piece.
  Buffer<Ex, int> firstRow;
  Buffer<Ex, int> faces;
  std::vector<Seam> seams;
  int rows = 0;
  int spanMask = 0;  ///< Bit k: one piece alone touches both faces of axis k.
};

template <class Ex>
Buffer<Ex, int> findPieceRoots(Ex& ex, const VoxelGraph& graph) {
  Buffer<Ex, int> parents(ex, graph.set.rows);
  int* first = parents.data();
  // Hanging each voxel from its lowest neighbour needs no atomics, and leaves few sets to unite.
  ex.forEach(
      graph.set.rows, MEANDER_LAMBDA(int row) {
        int lowest = row;
        graph.forLinks(row, [&](int, int other, const Shift& image) {
          if (image == Shift{}) lowest = std::min(lowest, other);
        });
        first[row] = lowest;
      });
  flatten(ex, parents);
  int* parent = parents.data();
  ex.forEach(
      graph.set.rows, MEANDER_LAMBDA(int row) {
        graph.forLinks(row, [&](int, int other, const Shift& image) {
          if (other < row && image == Shift{} && atomic::peek(parent + row) != atomic::peek(parent + other)) {
            unite(parent, row, other, [](int a, int b) { return a < b; });
          }
        });
      });
  flatten(ex, parents);
  return parents;
}

template <class Ex>
std::vector<Seam> findSeams(Ex& ex, const VoxelGraph& graph, const int* pieceOf, const int* faces) {
  const auto countSeams = MEANDER_LAMBDA(int row, Count& part) {
    if ((graph.links[row] & kLeavesCell) == 0) return;
    graph.forLinks(row, [&](int, int, const Shift& image) { part.value += image == Shift{} ? 0 : 1; });
  };
  const Buffer<Ex, Seam> found(ex, ex.template reduce<Count>(graph.set.rows, countSeams).value);
  if (found.size() == 0) return {};
  const Buffer<Ex, int> counter = filled(ex, 1, 0);
  Seam* seams = found.data();
  int* count = counter.data();
  ex.forEach(
      graph.set.rows, MEANDER_LAMBDA(int row) {
        if ((graph.links[row] & kLeavesCell) == 0) return;
        graph.forLinks(row, [&](int, int other, const Shift& image) {
          if (image == Shift{}) return;
          seams[atomic::add(count, 1)] = {pieceOf[row], pieceOf[other], image, faces[pieceOf[row]]};
        });
      });
  const std::vector<Seam> all = download(ex, found);
  const std::set<Seam> distinct(all.begin(), all.end());
  return {distinct.begin(), distinct.end()};
}

struct AnyBits {
  int bits = 0;

  MEANDER_HD void merge(const AnyBits& other) { bits |= other.bits; }
};

struct AlwaysOpen {
  MEANDER_KERNEL bool operator()(int, int) const { return true; }
};

/// As a mask of faces: those of the cell that the row has a direction through for which isOpen(row, direction) holds.
template <class IsOpen>
MEANDER_KERNEL int facesReached(const VoxelGraph& graph, int row, const IsOpen& isOpen) {
  const Voxel at = graph.set.shape.voxelAt(graph.set.voxelOf[row]);
  int faces = 0;
  for (int k = 0; k < graph.stencil.directions; ++k) {
    const Shift image = graph.set.shape.imageOf(at + graph.stencil.offsets[k]);
    if (image == Shift{} || !isOpen(row, k)) continue;
    for (int axis = 0; axis < 3; ++axis) faces |= ((image[axis] < 0 ? 1 : 0) | (image[axis] > 0 ? 2 : 0)) << 2 * axis;
  }
  return faces;
}

/// A whole voxel touches the faces of the cell that it lies at; another those that `facesReached` gives.
template <class Ex, class IsOpen>
Pieces<Ex> findPieces(Ex& ex, const VoxelGraph& graph, const IsOpen& isOpen) {
  const VoxelSetView set = graph.set;
  Pieces<Ex> pieces;
  pieces.pieceOf = findPieceRoots(ex, graph);
  const Buffer<Ex, int> numbers(ex, set.rows + 1);
  int* pieceOf = pieces.pieceOf.data();
  int* number = numbers.data();
  ex.forEach(set.rows, MEANDER_LAMBDA(int row) { number[row] = pieceOf[row] == row ? 1 : 0; });
  const int count = countsToOffsets(ex, numbers);

  pieces.firstRow = Buffer<Ex, int>(ex, count);
  pieces.faces = filled(ex, count, 0);
  int* firstRow = pieces.firstRow.data();
  int* faces = pieces.faces.data();
  ex.forEach(
      set.rows, MEANDER_LAMBDA(int row) {
        if (pieceOf[row] == row) firstRow[number[row]] = row;
        pieceOf[row] = number[pieceOf[row]];
        const Voxel at = set.shape.voxelAt(set.voxelOf[row]);
        int touched = 0;
        for (int axis = 0; axis < 3; ++axis) {
          touched |= ((at[axis] == 0 ? 1 : 0) | (at[axis] + 1 == set.shape.counts[axis] ? 2 : 0)) << 2 * axis;
        }
        if (!std::is_same_v<IsOpen, AlwaysOpen>) touched = facesReached(graph, row, isOpen);
        if (touched != 0) atomic::setBits(faces + pieceOf[row], touched);
      });
  const auto addSpans = MEANDER_LAMBDA(int piece, AnyBits& part) {
    for (int axis = 0; axis < 3; ++axis) part.bits |= (touchesBothFaces(faces[piece], axis) ? 1 : 0) << axis;
  };
  pieces.spanMask = ex.template reduce<AnyBits>(count, addSpans).bits;
  pieces.seams = findSeams(ex, graph, pieceOf, faces);
  pieces.rows = set.rows;
  if (count == 1) pieces.pieceOf = {};
  return pieces;
}

/// `needed` are the faces that it must touch between electrodes.
inline bool carries(const JoinedPieces& cluster, Case which, int needed = kBothFaces) {
  return which.boundary == Boundary::Periodic ? (cluster.wrapMask >> which.axis & 1) != 0
                                              : touchesFaces(cluster.faces, which.axis, needed);
}

/// The clusters of more than one piece, or that meet themselves, in the cell as that case has it.
inline std::vector<JoinedPieces> joinPieces(std::span<const Seam> seams, Case which) {
  return joinPieces(seams, which.boundary == Boundary::Periodic ? -1 : which.axis);
}

template <class Ex>
bool hasWayThrough(const Pieces<Ex>& pieces, Case which) {
  if (which.boundary == Boundary::Electrodes && (pieces.spanMask >> which.axis & 1) != 0) return true;
  return std::ranges::any_of(joinPieces(pieces.seams, which),
                             [which](const JoinedPieces& cluster) { return carries(cluster, which); });
}

template <class Ex>
PoreSummary summarisePores(const Pieces<Ex>& pieces) {
  PoreSummary summary;
  summary.voxels = pieces.rows;
  summary.clusters = static_cast<std::int64_t>(pieces.faces.size());
  for (const JoinedPieces& cluster : joinPieces(pieces.seams, -1)) {
    summary.clusters -= std::ssize(cluster.pieces) - 1;
    summary.dimensionality = std::max(summary.dimensionality, static_cast<int>(cluster.windings.size()));
    summary.wrapMask |= cluster.wrapMask;
  }
  return summary;
}

}  // namespace meander::kernels
