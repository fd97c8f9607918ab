#pragma once

#include <bit>

#include "core/kernels/buffer.hpp"
#include "core/kernels/reductions.hpp"
#include "core/kernels/wrapping.hpp"
#include "core/model/errors.hpp"

/// Atoms sorted into bins of fractional space, the first axis running fastest, so that a search reads a few unbroken
/// runs of atoms. Every later stage numbers atoms in this order, which keeps neighbours close in memory.
namespace meander::kernels {

struct BinAxis {
  /// Bin numbers fold at this many, so that keys fit 64 bits in any box. Far atoms that share a key fail the distance
  /// test.
  static constexpr std::int64_t kFold = 1 << 20;

  double low;        ///< The fractional coordinate where bin 0 starts.
  double scale;      ///< Bins per unit of fractional coordinate.
  double thickness;  ///< Of the cell.
  std::int64_t bins;
  bool periodic;

  MEANDER_HD std::int64_t keys() const { return bins < kFold ? bins : kFold; }

  MEANDER_KERNEL std::int64_t clampedBin(double fraction) const {
    return static_cast<std::int64_t>(fmin(fmax((fraction - low) * scale, 0.0), static_cast<double>(bins - 1)));
  }

  /// The bins within `radius`; along a periodic axis they run on past the cell.
  struct Window {
    std::int64_t first, last;
  };
  MEANDER_KERNEL Window window(double fraction, double radius) const {
    const double margin = radius / thickness * (1 + kTie) + 1e-14 * (1 + std::abs(fraction));
    if (!periodic) return {clampedBin(fraction - margin), clampedBin(fraction + margin)};
    return {static_cast<std::int64_t>(std::floor((fraction - margin - low) * scale)),
            static_cast<std::int64_t>(std::floor((fraction + margin - low) * scale))};
  }

  /// Which image of the cell holds a bin of a window.
  MEANDER_KERNEL int imageOf(std::int64_t bin) const {
    if (bin >= 0 && bin < bins) return 0;
    return static_cast<int>(bin < 0 ? (bin + 1) / bins - 1 : bin / bins);
  }
};

struct CellListView {
  Lattice lattice;
  Triple<BinAxis> axes;
  int atoms;
  const Vec3* positions;
  const Word* keys;
  const int* starts;  ///< Per key, its first atom; null in a mostly empty box, which searches `keys` instead.

  MEANDER_KERNEL Word rowKey(std::int64_t y, std::int64_t z) const {
    return ((z % BinAxis::kFold) * axes.y.keys() + y % BinAxis::kFold) * axes.x.keys();
  }

  MEANDER_KERNEL int firstAtom(Word key) const {
    return starts != nullptr ? starts[key] : lowerBound(keys, atoms, key);
  }

  /// Calls visit(begin, end, shift) for runs of atoms that, so shifted, include all within `radius` of `atom`, once.
  template <class Visit>
  MEANDER_KERNEL void forRuns(int atom, double radius, Visit visit) const {
    const Vec3 f = lattice.fractions(positions[atom]);
    const auto alongX = axes.x.window(f.x, radius);
    const auto alongY = axes.y.window(f.y, radius);
    const auto alongZ = axes.z.window(f.z, radius);
    for (std::int64_t z = alongZ.first; z <= alongZ.last; ++z) {
      const int imageZ = axes.z.imageOf(z);
      for (std::int64_t y = alongY.first; y <= alongY.last; ++y) {
        const int imageY = axes.y.imageOf(y);
        const Word row = rowKey(y - imageY * axes.y.bins, z - imageZ * axes.z.bins);
        for (std::int64_t x = alongX.first; x <= alongX.last;) {
          const int imageX = axes.x.imageOf(x);
          const std::int64_t bin = x - imageX * axes.x.bins;
          const std::int64_t folded = bin & (BinAxis::kFold - 1);
          const std::int64_t run = std::min(alongX.last - x + 1, std::min(axes.x.bins - bin, BinAxis::kFold - folded));
          visit(firstAtom(row + folded), firstAtom(row + folded + run), Shift{imageX, imageY, imageZ});
          x += run;
        }
      }
    }
  }

  /// Calls visit(other, shift, squared distance) for a superset of the images within `radius`, less the atom itself.
  /// The distance is the same from either end, to the last bit.
  template <class Visit>
  MEANDER_KERNEL void forCandidates(int atom, double radius, Visit visit) const {
    const Vec3 centre = positions[atom];
    forRuns(atom, radius, [&](int begin, int end, const Shift& shift) {
      const bool home = shift == Shift{};
      const Vec3 offset = home ? Vec3{} : lattice.cell.offset(shift);
      for (int other = begin; other < end; ++other) {
        const Vec3 d = (positions[other] - centre) + offset;
        if (other != atom || !home) visit(other, shift, dot(d, d));
      }
    });
  }
};

/// Positions relative to the cell's origin, wrapped, in the input's order.
template <class Ex>
struct WrappedAtoms {
  Lattice lattice;
  Buffer<Ex, Vec3> positions;
  Triple<Extent> extents;  ///< Fractional.

  int size() const { return static_cast<int>(positions.size()); }
  double width(int axis) const { return (extents[axis].high - extents[axis].low) * lattice.cell.thickness(axis); }
};

struct Extents {
  Triple<Extent> along;
  std::int64_t lostAtoms = 0;

  MEANDER_HD void merge(const Extents& other) {
    lostAtoms += other.lostAtoms;
    along.x.merge(other.along.x);
    along.y.merge(other.along.y);
    along.z.merge(other.along.z);
  }
};

template <class Ex>
WrappedAtoms<Ex> wrapAtoms(Ex& ex, const Cell& cell, std::span<const Vec3> absolute) {
  if (absolute.size() >= kMaxAtoms) throw LimitError("there are more than 1,000 million atoms");
  const Lattice lattice(cell);
  WrappedAtoms<Ex> atoms{lattice, upload(ex, absolute), {}};
  Vec3* positions = atoms.positions.data();
  const auto wrapOne = MEANDER_LAMBDA(int i, Extents& part) {
    const Vec3 unwrapped = lattice.fractions(positions[i] - lattice.cell.origin);
    // Farther out, double precision no longer says where in the cell an atom is.
    if (!(std::abs(unwrapped.x) + std::abs(unwrapped.y) + std::abs(unwrapped.z) < 1e10)) ++part.lostAtoms;
    positions[i] = lattice.wrap(positions[i]);
    const Vec3 f = lattice.fractions(positions[i]);
    part.merge({{{f.x, f.x}, {f.y, f.y}, {f.z, f.z}}});
  };
  const auto found = ex.template reduce<Extents>(atoms.size(), wrapOne);
  if (found.lostAtoms > 0) throw InputError("an atom lies more than 10¹⁰ cell widths from the cell, or nowhere");
  atoms.extents = found.along;
  return atoms;
}

template <class Ex>
struct CellList {
  Buffer<Ex, Vec3> positions;
  Buffer<Ex, int> inputIndex;
  Buffer<Ex, Word> keys;
  Buffer<Ex, int> starts;
  CellListView view;
};

inline BinAxis binAxis(const Cell& cell, int axis, Extent extent, double binWidth) {
  if (cell.periodic[axis]) extent = {-kTie, 1 - kTie};
  const double span = extent.high - extent.low;
  const double bins = std::clamp(std::floor(span * cell.thickness(axis) / binWidth), 1.0, 0x1p44);
  return {extent.low, span > 0 ? bins / span : 0, cell.thickness(axis), static_cast<std::int64_t>(bins),
          cell.periodic[axis]};
}

/// Bins suit searches out to about `radius`; any radius gives right answers.
template <class Ex>
CellList<Ex> sortIntoBins(Ex& ex, const WrappedAtoms<Ex>& atoms, double radius) {
  const int n = atoms.size();
  const Cell& cell = atoms.lattice.cell;
  // Runs follow the first axis, so finer bins there trim candidates at no cost in runs.
  CellList<Ex> list{{},
                    Buffer<Ex, int>(ex, n),
                    Buffer<Ex, Word>(ex, n),
                    {},
                    {atoms.lattice,
                     {binAxis(cell, 0, atoms.extents.x, radius / 2), binAxis(cell, 1, atoms.extents.y, radius),
                      binAxis(cell, 2, atoms.extents.z, radius)},
                     n}};
  const CellListView grid = list.view;
  const Vec3* unsorted = atoms.positions.data();
  Word* keys = list.keys.data();
  int* order = list.inputIndex.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int i) {
        const Vec3 f = grid.lattice.fractions(unsorted[i]);
        keys[i] = grid.rowKey(grid.axes.y.clampedBin(f.y), grid.axes.z.clampedBin(f.z)) +
                  grid.axes.x.clampedBin(f.x) % BinAxis::kFold;
        order[i] = i;
      });
  const Word keyCount = grid.axes.x.keys() * grid.axes.y.keys() * grid.axes.z.keys();
  ex.sortByKey(list.keys, list.inputIndex, static_cast<int>(std::bit_width(keyCount)));
  list.positions = gather(ex, atoms.positions, list.inputIndex);

  if (keyCount <= std::min<Word>(16ULL * n, kMaxAtoms)) {
    list.starts = filled(ex, static_cast<int>(keyCount + 1), 0);
    const Word* sorted = list.keys.data();
    int* counts = list.starts.data();
    ex.forEach(
        n, MEANDER_LAMBDA(int i) {
          if (i > 0 && sorted[i - 1] == sorted[i]) return;
          int end = i + 1;
          while (end < n && sorted[end] == sorted[i]) ++end;
          counts[sorted[i]] = end - i;
        });
    ex.exclusiveScan(counts, static_cast<int>(keyCount + 1));
    list.keys = {};
  }
  list.view.positions = list.positions.data();
  list.view.keys = list.keys.data();
  list.view.starts = list.starts.data();
  return list;
}

/// How many images of the cell a search out to `radius` may visit.
inline double imagesWithin(const Cell& cell, double radius) {
  double images = 1;
  for (int k = 0; k < 3; ++k) images *= cell.periodic[k] ? 2 * radius / cell.thickness(k) + 2 : 1;
  return images;
}

inline constexpr double kMaxImages = 1e5;

}  // namespace meander::kernels
