#pragma once

#include <set>

#include "core/kernels/base/components.hpp"
#include "core/kernels/base/reductions.hpp"
#include "core/kernels/pores/seams.hpp"
#include "core/kernels/pores/stencil.hpp"

/// The connected pieces of a set of voxels inside the cell, and the seams between them. Every boundary condition's
/// clusters follow from those, without another pass over the voxels.
namespace meander::kernels {

/// A run is a stretch of rows along x, each linked to the one before within the cell. There are about a tenth as many
/// runs as rows, so pieces are found and kept by run.
struct Runs {
  const SetWord* starts;  ///< A bit for each row.

  MEANDER_KERNEL bool startsAt(int row) const { return (starts[row >> 5].members >> (row & 31) & 1) != 0; }
  MEANDER_KERNEL int runOf(int row) const {
    const SetWord word = starts[row >> 5];
    return word.rowsBefore + countBits(word.members << (31 - (row & 31))) - 1;
  }
};

struct PieceOfRow {
  Runs runs;
  const int* pieceOfRun;

  MEANDER_KERNEL int operator[](int row) const { return pieceOfRun[runs.runOf(row)]; }
};

template <class Ex>
struct Pieces {
  Buffer<Ex, SetWord> runStarts;
  Buffer<Ex, int> pieceOfRun;  ///< Numbered by their lowest row.
  Buffer<Ex, int> firstRow;
  Buffer<Ex, int> faces;
  std::vector<Seam> seams;
  int rows = 0;
  int spanMask = 0;  ///< Bit k: one piece alone touches both faces of axis k.

  PieceOfRow pieceOf() const { return {{runStarts.data()}, pieceOfRun.data()}; }
};

/// The direction that leads to the voxel before along x, as a bit of a LinkMask; 0 if the stencil has none.
inline int backAlongRun(const Stencil& stencil) {
  const Voxel* end = stencil.offsets + stencil.directions;
  const Voxel* found = std::find(stencil.offsets, end, along(0, -1));
  return found != end ? 1 << (found - stencil.offsets) : 0;
}

template <class Ex>
Buffer<Ex, SetWord> findRunStarts(Ex& ex, const VoxelGraph& graph) {
  const int back = backAlongRun(graph.stencil);
  const auto bitsOf = MEANDER_LAMBDA(int word)->std::uint32_t {
    return bitsWhere(word, graph.set.rows, [&](VoxelIndex row) {
      const int mask = graph.links[row];
      if ((mask & back) == 0) return true;
      return (mask & kLeavesCell) != 0 && graph.set.shape.voxelAt(graph.set.voxelOf[static_cast<int>(row)]).x == 0;
    });
  };
  return fillWords(ex, graph.set.rows, bitsOf);
}

/// Calls visit(other, image) for the row's links in the `wanted` directions, but of two runs that lie side by side only
/// for the link where they first meet.
template <class Visit>
MEANDER_KERNEL void forMeetings(const VoxelGraph& graph, const Runs& runs, int row, int wanted, Visit visit) {
  const int before = runs.startsAt(row) ? 0 : graph.links[row - 1];
  const auto visitIfFirst = [&](int direction, int other, const Shift& image) {
    if ((before >> direction & 1) == 0 || runs.startsAt(other)) visit(other, image);
  };
  graph.forLinks(row, visitIfFirst, wanted);
}

/// Per run, the lowest run of its piece.
template <class Ex>
Buffer<Ex, int> findPieceRoots(Ex& ex, const VoxelGraph& graph, const Runs& runs, int count) {
  Buffer<Ex, int> parents(ex, count);
  int* parent = parents.data();
  ex.forEach(count, MEANDER_LAMBDA(int run) { parent[run] = run; });
  constexpr int kToLowerRows = 0xAAAA & kAllLinks;
  const int across = kToLowerRows & ~backAlongRun(graph.stencil);
  ex.forEach(
      graph.set.rows, MEANDER_LAMBDA(int row) {
        forMeetings(graph, runs, row, across, [&](int other, const Shift& image) {
          if (image == Shift{}) unite(parent, runs.runOf(row), runs.runOf(other), [](int a, int b) { return a < b; });
        });
      });
  flatten(ex, parents);
  return parents;
}

/// They are listed by run, since in a thin periodic image every voxel lies at a face.
template <class Ex>
std::vector<Seam> findSeams(Ex& ex, const VoxelGraph& graph, const PieceOfRow& pieceOf, const int* faces) {
  if (graph.set.shape.periodic == Triple<bool>{}) return {};
  const auto countSeams = MEANDER_LAMBDA(int row, Count& part) {
    if ((graph.links[row] & kLeavesCell) == 0) return;
    forMeetings(graph, pieceOf.runs, row, kAllLinks,
                [&](int, const Shift& image) { part.value += image == Shift{} ? 0 : 1; });
  };
  const Buffer<Ex, Seam> found(ex, ex.template reduce<Count>(graph.set.rows, countSeams).value);
  if (found.size() == 0) return {};
  const Buffer<Ex, Word> counter = filled(ex, 1, Word{0});
  Seam* seams = found.data();
  Word* count = counter.data();
  ex.forEach(
      graph.set.rows, MEANDER_LAMBDA(int row) {
        if ((graph.links[row] & kLeavesCell) == 0) return;
        forMeetings(graph, pieceOf.runs, row, kAllLinks, [&](int other, const Shift& image) {
          if (image == Shift{}) return;
          seams[atomic::add(count, Word{1})] = {pieceOf[row], pieceOf[other], image, faces[pieceOf[row]]};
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
  pieces.runStarts = findRunStarts(ex, graph);
  const int runCount = numberMembers(ex, pieces.runStarts);
  const Runs runs{pieces.runStarts.data()};
  pieces.pieceOfRun = findPieceRoots(ex, graph, runs, runCount);
  const Buffer<Ex, int> numbers(ex, runCount + 1);
  int* label = pieces.pieceOfRun.data();
  int* number = numbers.data();
  ex.forEach(runCount, MEANDER_LAMBDA(int run) { number[run] = label[run] == run ? 1 : 0; });
  const int count = countsToOffsets(ex, numbers);

  pieces.firstRow = Buffer<Ex, int>(ex, count);
  pieces.faces = filled(ex, count, 0);
  int* firstRow = pieces.firstRow.data();
  int* faces = pieces.faces.data();
  ex.forEach(
      set.rows, MEANDER_LAMBDA(int row) {
        const int run = runs.runOf(row);
        if (runs.startsAt(row) && label[run] == run) firstRow[number[run]] = row;
        const Voxel at = set.shape.voxelAt(set.voxelOf[row]);
        int touched = 0;
        for (int axis = 0; axis < 3; ++axis) {
          touched |= ((at[axis] == 0 ? 1 : 0) | (at[axis] + 1 == set.shape.counts[axis] ? 2 : 0)) << 2 * axis;
        }
        if (!std::is_same_v<IsOpen, AlwaysOpen>) touched = facesReached(graph, row, isOpen);
        if (touched != 0) atomic::setBits(faces + number[label[run]], touched);
      });
  ex.forEach(runCount, MEANDER_LAMBDA(int run) { label[run] = number[label[run]]; });
  const auto addSpans = MEANDER_LAMBDA(int piece, AnyBits& part) {
    for (int axis = 0; axis < 3; ++axis) part.bits |= (touchesBothFaces(faces[piece], axis) ? 1 : 0) << axis;
  };
  pieces.spanMask = ex.template reduce<AnyBits>(count, addSpans).bits;
  pieces.seams = findSeams(ex, graph, pieces.pieceOf(), faces);
  pieces.rows = set.rows;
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
