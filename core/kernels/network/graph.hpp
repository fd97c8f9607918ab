#pragma once

#include "core/kernels/base/buffer.hpp"
#include "core/model/cell.hpp"

/// The network in compressed rows. Each edge stands twice, as a link from either end.
namespace meander::kernels {

/// A link that leaves the cell. Few do, so the others need no room for a shift.
struct Crossing {
  int from;
  int atom;
  Shift shift;
};

struct Link {
  int atom;
  Shift shift;
  std::int64_t entry;
};

MEANDER_KERNEL inline int axisMask(const Shift& turns) {
  return (turns.x != 0 ? 1 : 0) | (turns.y != 0 ? 2 : 0) | (turns.z != 0 ? 4 : 0);
}

struct GraphView {
  Cell cell;
  int atoms;
  const Vec3* positions;  ///< Wrapped, relative to the cell's origin.
  const std::int64_t* offsets;
  const int* targets;  ///< An atom, or the complement (~) of an index into `crossings`.
  const Crossing* crossings;
  const double* conductances;  ///< Per entry; null if all are 1.

  class Links {
   public:
    MEANDER_KERNEL Links(const GraphView& graph, std::int64_t entry, std::int64_t end, int stride)
        : targets_(graph.targets), crossings_(graph.crossings), entry_(entry), end_(end), stride_(stride) {}

    MEANDER_KERNEL Links begin() const { return *this; }
    MEANDER_KERNEL Links end() const { return *this; }
    MEANDER_KERNEL bool operator!=(const Links&) const { return entry_ < end_; }
    MEANDER_KERNEL void operator++() { entry_ += stride_; }
    MEANDER_KERNEL Link operator*() const {
      const int target = targets_[entry_];
      if (target >= 0) return {target, {}, entry_};
      return {crossings_[~target].atom, crossings_[~target].shift, entry_};
    }

   private:
    const int* targets_;
    const Crossing* crossings_;
    std::int64_t entry_;
    std::int64_t end_;
    int stride_;
  };

  /// An atom's links, or one lane's share of them.
  MEANDER_KERNEL Links links(int atom, int lane = 0, int lanes = 1) const {
    return {*this, offsets[atom] + lane, offsets[atom + 1], lanes};
  }

  /// The same, for hot loops: `visit` is compiled once more for the links inside the cell, where no shift is left to
  /// test.
  template <class Visit>
  MEANDER_KERNEL void forLinks(int atom, Visit visit, int lane = 0, int lanes = 1) const {
    for (std::int64_t entry = offsets[atom] + lane, end = offsets[atom + 1]; entry < end; entry += lanes) {
      const int target = targets[entry];
      if (target >= 0) [[likely]] {
        visit(Link{target, {}, entry});
      } else {
        visit(Link{crossings[~target].atom, crossings[~target].shift, entry});
      }
    }
  }

  MEANDER_KERNEL Vec3 vector(int atom, const Link& link) const {
    const Vec3 d = positions[link.atom] - positions[atom];
    return link.shift == Shift{} ? d : d + cell.offset(link.shift);
  }

  MEANDER_KERNEL double conductance(const Link& link) const {
    return conductances != nullptr ? conductances[link.entry] : 1;
  }

  /// True for exactly one of an edge's two links.
  MEANDER_KERNEL static bool isForward(int atom, const Link& link) {
    if (link.atom != atom) return link.atom > atom;
    return (link.shift.x != 0 ? link.shift.x : link.shift.y != 0 ? link.shift.y : link.shift.z) > 0;
  }
};

/// For a flood.
struct ExpectLinks {
  const std::int64_t* offsets;
  const int* targets;

  MEANDER_KERNEL void operator()(int soon, int later) const {
    prefetch(offsets + later);
    prefetch(targets + offsets[soon]);
    prefetch(targets + offsets[soon + 1]);
  }
};

/// As in NetworkSummary.
struct PairsNearCutoff {
  double sensitivity = 0;
  double densityBeside = 1;
  double nearMisses = 0;
};

template <class Ex>
struct Graph {
  Cell cell;
  Buffer<Ex, Vec3> positions;
  Buffer<Ex, int> inputIndex;  ///< Each atom's number in the input.
  Buffer<Ex, std::int64_t> offsets;
  Buffer<Ex, int> targets;
  Buffer<Ex, Crossing> crossings;
  Buffer<Ex, double> conductances;
  PairsNearCutoff nearCutoff;
  /// Per atom, how many of its links are bonds. Those that follow are junctions. Empty where none were asked for.
  Buffer<Ex, int> bondCounts;
  double weakestJunction = 0;  ///< Weaker ones were raised to this.

  int atoms() const { return static_cast<int>(positions.size()); }
  GraphView view() const {
    return {cell, atoms(), positions.data(), offsets.data(), targets.data(), crossings.data(), conductances.data()};
  }
};

}  // namespace meander::kernels
