#pragma once

#include "core/kernels/base/components.hpp"
#include "core/kernels/base/reductions.hpp"

/// The clusters of a network, with their wrapping and dimensionality. The links inside the cell make pieces; the few
/// that leave it then join the pieces, placing each in an image of the cell. A crossing whose ends disagree with those
/// places closes a loop that winds.
namespace meander::kernels {

struct LinksInsideCell {
  MEANDER_KERNEL bool operator()(int, const Link& link) const { return link.shift == Shift{}; }
};

template <class Ex>
struct AtomPieces {
  Buffer<Ex, int> pieceOf;  ///< Numbered by their lowest atom.
  Buffer<Ex, int> firstAtom;
};

template <class Ex>
AtomPieces<Ex> findAtomPieces(Ex& ex, const GraphView& graph) {
  AtomPieces<Ex> pieces{findComponents(ex, graph, LinksInsideCell{})};
  const Buffer<Ex, int> numbers(ex, graph.atoms + 1);
  int* label = pieces.pieceOf.data();
  int* number = numbers.data();
  ex.forEach(graph.atoms, MEANDER_LAMBDA(int atom) { number[atom] = label[atom] == atom ? 1 : 0; });
  pieces.firstAtom = Buffer<Ex, int>(ex, countsToOffsets(ex, numbers));
  int* firstAtom = pieces.firstAtom.data();
  ex.forEach(
      graph.atoms, MEANDER_LAMBDA(int atom) {
        if (label[atom] == atom) firstAtom[number[atom]] = atom;
        label[atom] = number[label[atom]];
      });
  return pieces;
}

/// Where a piece lies, seen from a piece that is no higher in number.
struct Placement {
  int anchor;
  Shift image;
};

/// Anchors every piece to the end of its chain of anchors.
template <class Ex>
void followAnchors(Ex& ex, Buffer<Ex, Placement>& placements) {
  constexpr int kHops = 32;  // A round shortens every chain by this factor.
  Buffer<Ex, Placement> followed(ex, placements.size());
  for (bool more = true; more; std::swap(placements, followed)) {
    const Placement* before = placements.data();
    Placement* after = followed.data();
    const auto follow = MEANDER_LAMBDA(int piece, Count& unfinished) {
      Placement place = before[piece];
      for (int hop = 0; hop < kHops && before[place.anchor].anchor != place.anchor; ++hop) {
        place = {before[place.anchor].anchor, place.image + before[place.anchor].image};
      }
      after[piece] = place;
      unfinished.value += before[place.anchor].anchor != place.anchor ? 1 : 0;
    };
    more = ex.template reduce<Count>(static_cast<int>(placements.size()), follow).value > 0;
  }
}

/// Anchors each piece to the lowest of its cluster. In each round, a group of pieces hangs itself from the lowest group
/// that it touches, so the rounds grow with the logarithm of the pieces.
template <class Ex>
Buffer<Ex, Placement> placePieces(Ex& ex, const Graph<Ex>& graph, const AtomPieces<Ex>& pieces) {
  constexpr Word kNone = ~Word{0};
  const int count = static_cast<int>(pieces.firstAtom.size());
  const int* pieceOf = pieces.pieceOf.data();
  const Crossing* crossings = graph.crossings.data();
  Buffer<Ex, Placement> placements(ex, count);
  Placement* alone = placements.data();
  ex.forEach(count, MEANDER_LAMBDA(int piece) { alone[piece] = {piece, {}}; });
  for (;;) {
    const Buffer<Ex, Word> choices = filled(ex, count, kNone);
    Word* choice = choices.data();
    const Placement* place = placements.data();
    const auto choose = MEANDER_LAMBDA(int k, Count& downward) {
      const int own = place[pieceOf[crossings[k].from]].anchor;
      const int other = place[pieceOf[crossings[k].atom]].anchor;
      if (other >= own) return;
      atomic::lower(choice + own, Word(other) << 32 | Word(k));
      ++downward.value;
    };
    if (ex.template reduce<Count>(static_cast<int>(graph.crossings.size()), choose).value == 0) return placements;

    Buffer<Ex, Placement> joined(ex, count);
    Placement* hung = joined.data();
    ex.forEach(
        count, MEANDER_LAMBDA(int piece) {
          hung[piece] = place[piece];
          if (choice[piece] == kNone) return;
          const Crossing crossing = crossings[choice[piece] & 0xFFFFFFFF];
          const Placement far = place[pieceOf[crossing.atom]];
          hung[piece] = {far.anchor, far.image - crossing.shift - place[pieceOf[crossing.from]].image};
        });
    placements = std::move(joined);
    followAnchors(ex, placements);
  }
}

/// 21 bits a component, and never 0.
MEANDER_KERNEL inline Word packWinding(const Shift& turns) {
  return Word(turns.x + (1 << 20)) << 42 | Word(turns.y + (1 << 20)) << 21 | Word(turns.z + (1 << 20));
}

MEANDER_KERNEL inline Triple<std::int64_t> unpackWinding(Word packed) {
  const auto part = [packed](int from) {
    return static_cast<std::int64_t>(packed >> from & ((1 << 21) - 1)) - (1 << 20);
  };
  return {part(42), part(21), part(0)};
}

/// The rank of each cluster's winding vectors: pass k looks for one that is independent of the k found before.
template <class Ex>
void rankWindings(Ex& ex, const Graph<Ex>& graph, const int* pieceOf, const Placement* place, const int* numberOf,
                  const Buffer<Ex, ClusterInfo>& info) {
  const int count = static_cast<int>(info.size());
  const Buffer<Ex, Triple<Word>> bases = filled(ex, count, Triple<Word>{});
  const Crossing* crossings = graph.crossings.data();
  Triple<Word>* basis = bases.data();
  ClusterInfo* clusters = info.data();
  for (int pass = 0; pass < 3; ++pass) {
    ex.forEach(
        static_cast<int>(graph.crossings.size()), MEANDER_LAMBDA(int k) {
          const Placement near = place[pieceOf[crossings[k].from]];
          const Shift turns = near.image + crossings[k].shift - place[pieceOf[crossings[k].atom]].image;
          if (turns == Shift{}) return;
          const int cluster = numberOf[near.anchor];
          Triple<Word>& found = basis[cluster];
          if (pass == 0) {
            atomic::setBits(&clusters[cluster].wrapMask, axisMask(turns));
          } else {
            const auto across = cross(unpackWinding(found.x), tripleCast<std::int64_t>(turns));
            if (across == Triple<std::int64_t>{} || (pass == 2 && dot(across, unpackWinding(found.y)) == 0)) return;
          }
          atomic::raise(&found[pass], packWinding(turns));
        });
  }
  ex.forEach(
      count, MEANDER_LAMBDA(int cluster) {
        const Triple<Word> found = basis[cluster];
        clusters[cluster].dimensionality = found.z != 0 ? 3 : found.y != 0 ? 2 : found.x != 0 ? 1 : 0;
      });
}

template <class Ex>
struct Clusters {
  Buffer<Ex, int> clusterOf;  ///< Numbered by their lowest atom.
  Buffer<Ex, int> firstAtom;
  Buffer<Ex, ClusterInfo> clusters;
};

template <class Ex>
Clusters<Ex> findClusters(Ex& ex, const Graph<Ex>& graph) {
  const int n = graph.atoms();
  AtomPieces<Ex> pieces = findAtomPieces(ex, graph.view());
  const Buffer<Ex, Placement> placements = placePieces(ex, graph, pieces);
  const int pieceCount = static_cast<int>(placements.size());
  const Buffer<Ex, int> numbers(ex, pieceCount + 1);
  const Placement* place = placements.data();
  int* number = numbers.data();
  ex.forEach(pieceCount, MEANDER_LAMBDA(int piece) { number[piece] = place[piece].anchor == piece ? 1 : 0; });
  const int count = countsToOffsets(ex, numbers);

  Clusters<Ex> found{std::move(pieces.pieceOf), Buffer<Ex, int>(ex, count), filled(ex, count, ClusterInfo{})};
  int* label = found.clusterOf.data();
  if (graph.crossings.size() > 0) rankWindings(ex, graph, label, place, number, found.clusters);
  const int* firstOfPiece = pieces.firstAtom.data();
  int* firstAtom = found.firstAtom.data();
  ex.forEach(
      pieceCount, MEANDER_LAMBDA(int piece) {
        if (place[piece].anchor == piece) firstAtom[number[piece]] = firstOfPiece[piece];
      });
  ex.forEach(n, MEANDER_LAMBDA(int atom) { label[atom] = number[place[label[atom]].anchor]; });

  // One addition per run of atoms, not per atom: most atoms are in one cluster.
  constexpr int kStretch = 64;
  ClusterInfo* clusters = found.clusters.data();
  ex.forEach((n + kStretch - 1) / kStretch, MEANDER_LAMBDA(int stretch) {
    const int end = std::min(n, (stretch + 1) * kStretch);
    for (int start = stretch * kStretch, atom = start; atom < end; ++atom) {
      if (atom + 1 < end && label[atom + 1] == label[atom]) continue;
      atomic::add(&clusters[label[atom]].atoms, atom + 1 - start);
      start = atom + 1;
    }
  });
  return found;
}

}  // namespace meander::kernels
