#pragma once

#include "core/kernels/base/components.hpp"
#include "core/kernels/base/flood.hpp"

/// Which atoms lie on loops that wind. A spanning forest gives each atom an image of the cell; an edge whose ends then
/// disagree closes a winding loop; and in a biconnected block that holds one such loop, every edge lies on one.
///
/// Electrodes fit the same scheme: both are one root, with the top an image above the bottom, so that a winding loop
/// is a self-avoiding path from one to the other.
namespace meander::kernels {

struct ForestView {
  int* depth;  ///< 0 for a root; -1 where not reached.
  int* parent;
  Shift* image;
};

template <class Ex>
struct Forest {
  Buffer<Ex, int> depth;
  Buffer<Ex, int> parent;
  Buffer<Ex, Shift> image;

  ForestView view() const { return {depth.data(), parent.data(), image.data()}; }
};

/// `Rule` gives isRoot(atom), rootImage(atom), keeps(atom, link), step(link), a link's change of image, and
/// windsAlong(atom), the axes along which anything in an atom's cluster can wind.
template <class Ex, class Rule>
Forest<Ex> growForest(Ex& ex, const GraphView& graph, const Rule& rule) {
  Forest<Ex> forest{Buffer<Ex, int>(ex, graph.atoms), Buffer<Ex, int>(ex, graph.atoms),
                    Buffer<Ex, Shift>(ex, graph.atoms)};
  const ForestView tree = forest.view();
  flood<Ex::kLanes>(
      ex, graph.atoms,
      MEANDER_LAMBDA(int atom) {
        const bool root = rule.isRoot(atom);
        tree.depth[atom] = root ? 0 : -1;
        tree.parent[atom] = atom;
        tree.image[atom] = root ? rule.rootImage(atom) : Shift{};
        return root;
      },
      MEANDER_LAMBDA(int atom, int lane, int round, const Frontier& next) {
        const auto reach = [&](const Link& link) {
          if (atomic::peek(tree.depth + link.atom) >= 0 || !rule.keeps(atom, link)) return;
          if (atomic::compareExchange(tree.depth + link.atom, -1, round + 1) >= 0) return;
          tree.parent[link.atom] = atom;
          tree.image[link.atom] = tree.image[atom] + rule.step(link);
          next.push(link.atom);
        };
        graph.forLinks(atom, reach, lane, Ex::kLanes);
      },
      ExpectLinks{graph.offsets, graph.targets});
  return forest;
}

/// Of the loop that a link closes through the forest.
template <class Rule>
MEANDER_KERNEL Shift winding(const ForestView& tree, const Rule& rule, int atom, const Link& link) {
  return tree.image[atom] + rule.step(link) - tree.image[link.atom];
}

/// Unites the tree edges on the loop that an edge a–b closes. An atom stands for the edge to its parent, and a set's
/// root is its shallowest edge, so the climb leaps over what is already united. Each side keeps to its own set until
/// the two meet; a set thus always hangs from one atom, which makes the leaps safe while other threads unite.
MEANDER_KERNEL inline void uniteLoop(const ForestView& tree, int* block, int a, int b) {
  const auto shallower = [&](int p, int q) {
    return tree.depth[p] != tree.depth[q] ? tree.depth[p] < tree.depth[q] : p < q;
  };
  const auto join = [&](int p, int q) {
    if (p >= 0 && q >= 0) unite(block, p, q, shallower);
  };
  int belowA = -1;
  int belowB = -1;
  while (a != b && (tree.depth[a] > 0 || tree.depth[b] > 0)) {
    const int topA = findRoot(block, a);
    const int topB = findRoot(block, b);
    if (topA == topB) {
      join(belowA, topA);
      join(belowB, topA);
      return;
    }
    if (tree.depth[topA] >= tree.depth[topB]) {
      join(belowA, topA);
      belowA = topA;
      a = tree.parent[topA];
    } else {
      join(belowB, topB);
      belowB = topB;
      b = tree.parent[topB];
    }
  }
  join(belowA, belowB);
}

/// Per atom, the biconnected block of the edge to its parent.
template <class Ex, class Rule>
Buffer<Ex, int> findBlocks(Ex& ex, const GraphView& graph, const ForestView& tree, const Rule& rule) {
  Buffer<Ex, int> blocks(ex, graph.atoms);
  int* own = blocks.data();
  ex.forEach(graph.atoms, MEANDER_LAMBDA(int atom) { own[atom] = atom; });
  // One loop per atom settles most of a dense network; the second pass then skips nearly every edge.
  for (const bool everyLoop : {false, true}) {
    int* block = blocks.data();
    ex.forEach(
        graph.atoms, MEANDER_LAMBDA(int atom) {
          if (tree.depth[atom] < 0) return;
          for (const Link link : graph.links(atom)) {
            if (atomic::peek(block + atom) == atomic::peek(block + link.atom) || link.atom >= atom) continue;
            if (tree.parent[atom] == link.atom || tree.parent[link.atom] == atom || !rule.keeps(atom, link)) continue;
            uniteLoop(tree, block, atom, link.atom);
            if (!everyLoop) return;
          }
        });
    flatten(ex, blocks);
  }
  return blocks;
}

/// Per atom, bit k is set if it lies on a self-avoiding loop that winds along axis k.
template <class Ex, class Rule>
Buffer<Ex, int> findWindingAtoms(Ex& ex, const GraphView& graph, const ForestView& tree, const Rule& rule) {
  const Buffer<Ex, int> blocks = findBlocks(ex, graph, tree, rule);
  const Buffer<Ex, int> blockMasks = filled(ex, graph.atoms, 0);
  Buffer<Ex, int> atomMasks = filled(ex, graph.atoms, 0);
  const int* block = blocks.data();
  int* ofBlock = blockMasks.data();
  int* ofAtom = atomMasks.data();
  ex.forEach(
      graph.atoms, MEANDER_LAMBDA(int atom) {
        if (tree.depth[atom] < 0) return;
        // Most atoms are in one block, which soon has all the bits that it can get.
        if (atomic::peek(ofBlock + block[atom]) == rule.windsAlong(atom)) return;
        for (const Link link : graph.links(atom)) {
          const int mask = axisMask(winding(tree, rule, atom, link));
          if (mask == 0 || !rule.keeps(atom, link)) continue;
          // An edge belongs to the block of its deeper end; one from an atom to its own image is a block by itself.
          if (link.atom == atom) {
            ofAtom[atom] |= mask;
          } else if (tree.depth[atom] > 0 && tree.depth[atom] >= tree.depth[link.atom]) {
            atomic::setBits(ofBlock + block[atom], mask);
          }
        }
      });
  ex.forEach(
      graph.atoms, MEANDER_LAMBDA(int atom) {
        if (tree.depth[atom] <= 0) return;
        const int mask = ofBlock[block[atom]];
        atomic::setBits(ofAtom + atom, mask);
        if (block[atom] == atom) atomic::setBits(ofAtom + tree.parent[atom], mask);
      });
  return atomMasks;
}

}  // namespace meander::kernels
