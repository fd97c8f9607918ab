#pragma once

#include "core/kernels/network/bin_grid.hpp"
#include "core/kernels/network/type_classes.hpp"
#include "core/kernels/network/wrapped_atoms.hpp"

/// Atoms sorted into bins, so that a search reads a few unbroken runs of atoms. Every later stage numbers atoms in this
/// order, which keeps neighbours close in memory.
namespace meander::kernels {

struct CellListView {
  Lattice lattice;
  SizeClasses classes;
  std::array<BinGrid, SizeClasses::kMost> grids;  ///< One for each class.
  int atoms;
  const Vec3* positions;
  const double* radii;  ///< Null unless the atoms were binned as spheres.
  const Word* keys;
  const int* starts;  ///< Per key, its first atom; null in a mostly empty box, which searches `keys` instead.
  const int* types;   ///< Null unless the atoms were binned by type, as is the next.
  const TypeReach* typeReach;

  MEANDER_KERNEL int firstAtom(Word key) const {
    return starts != nullptr ? starts[key] : lowerBound(keys, atoms, key);
  }

  /// A search's radius is meant for the two largest spheres or the longest pair cutoff. It shrinks to this share for
  /// the rest.
  MEANDER_KERNEL double shareOfRadius(int atom, int sizeClass) const {
    if (types != nullptr) return typeReach[types[atom]].within[sizeClass];
    return radii != nullptr ? classes.shareOfReach(radii[atom], sizeClass) : 1;
  }

  /// Calls visit(begin, end, shift) for runs of atoms that, so shifted, include all of a class within `radius` of
  /// `atom`, once.
  template <class Visit>
  MEANDER_KERNEL void forRunsOfClass(int sizeClass, int atom, double radius, Visit visit) const {
    const BinGrid& grid = grids[sizeClass];
    const Triple<BinAxis::Window> box = grid.around(lattice.fractions(positions[atom]), radius);
    if (starts == nullptr || !grid.holds(box)) {
      grid.forKeyRuns(
          box, [&](Word first, Word end, const Shift& shift) { visit(firstAtom(first), firstAtom(end), shift); });
      return;
    }
    // Most atoms are far from every face.
    const auto narrow = [](std::int64_t value) { return static_cast<int>(value); };
    const int rowStep = narrow(grid.axes.x.keys());
    const int layerStep = rowStep * narrow(grid.axes.y.keys());
    int layer = static_cast<int>(grid.rowKey(box.y.bin, box.z.bin)) + narrow(box.x.bin);
    for (int z = narrow(box.z.count); z > 0; --z) {
      for (int y = narrow(box.y.count), key = layer; y > 0; --y) {
        visit(starts[key], starts[key + narrow(box.x.count)], Shift{});
        key += rowStep;
      }
      layer += layerStep;
    }
  }

  template <class Visit>
  MEANDER_KERNEL void forRuns(int atom, double radius, Visit visit) const {
    for (int k = 0; k < classes.count; ++k) forRunsOfClass(k, atom, radius * shareOfRadius(atom, k), visit);
  }

  /// The same from either end, to the last bit.
  MEANDER_KERNEL double squaredDistance(int atom, int other, const Shift& shift) const {
    const Vec3 direct = positions[other] - positions[atom];
    const Vec3 d = shift == Shift{} ? direct : direct + lattice.cell.offset(shift);
    return dot(d, d);
  }

  /// Calls visit(other, shift, squared distance) for a superset of the images within `radius`, less the atom itself.
  template <class Visit>
  MEANDER_KERNEL void forCandidates(int atom, double radius, Visit visit) const {
    forRuns(atom, radius, [&](int begin, int end, const Shift& shift) {
      for (int other = begin; other < end; ++other) {
        if (other != atom || !(shift == Shift{})) visit(other, shift, squaredDistance(atom, other, shift));
      }
    });
  }
};

template <class Ex>
struct CellList {
  Buffer<Ex, Vec3> positions;
  Buffer<Ex, double> radii;
  Buffer<Ex, int> inputIndex;
  Buffer<Ex, Word> keys;
  Buffer<Ex, int> starts;
  CellListView view;
  Buffer<Ex, int> types;
  Buffer<Ex, TypeReach> typeReach;
};

template <class Ex>
Buffer<Ex, int> findBinStarts(Ex& ex, const Buffer<Ex, Word>& sortedKeys, int keyCount) {
  const int n = static_cast<int>(sortedKeys.size());
  Buffer<Ex, int> starts = filled(ex, keyCount + 1, 0);
  const Word* sorted = sortedKeys.data();
  int* counts = starts.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int i) {
        if (i > 0 && sorted[i - 1] == sorted[i]) return;
        int end = i + 1;
        while (end < n && sorted[end] == sorted[i]) ++end;
        counts[sorted[i]] = end - i;
      });
  ex.countsToOffsets(counts, keyCount);
  return starts;
}

/// How atoms fall into classes with bins of their own: by radius, by type, or not at all.
template <class Ex>
struct Binning {
  SizeClasses classes;
  std::array<double, SizeClasses::kMost> shares{1};  ///< Per class, the share of the radius that its bins suit.
  Buffer<Ex, double> radii;                          ///< In the input's order, as is the next.
  Buffer<Ex, int> types;
  Buffer<Ex, TypeReach> typeReach;
};

template <class Ex>
Binning<Ex> binningBySize(Ex& ex, std::span<const double> radii, double gap) {
  Binning<Ex> binning;
  binning.radii = upload(ex, radii);
  binning.classes = classifySizes(ex, binning.radii, gap);
  for (int k = 1; k < binning.classes.count; ++k)
    binning.shares[k] = binning.classes.shareOfReach(binning.classes.largest[k], k);
  return binning;
}

template <class Ex>
Binning<Ex> binningByType(Ex& ex, const NetworkInput& input, double radius) {
  const TypeClasses classes = classifyTypes(input, radius);
  Binning<Ex> binning;
  binning.classes.count = classes.count;
  binning.shares = classes.binShares;
  binning.types = upload(ex, input.types);
  binning.typeReach = upload(ex, std::span<const TypeReach>(classes.types));
  return binning;
}

/// Bins suit searches out to about `radius`; any radius gives right answers.
template <class Ex>
CellList<Ex> sortIntoBins(Ex& ex, const WrappedAtoms<Ex>& atoms, double radius, Binning<Ex> binning = {}) {
  const int n = atoms.size();
  CellList<Ex> list{
      {}, {}, Buffer<Ex, int>(ex, n), Buffer<Ex, Word>(ex, n), {}, {atoms.lattice, binning.classes, {}, n}};
  Word keyCount = 0;
  for (int k = 0; k < binning.classes.count; ++k) {
    list.view.grids[k] = binGrid(atoms.lattice.cell, atoms.extents, radius * binning.shares[k], keyCount);
    keyCount = list.view.grids[k].endKey();
  }
  const CellListView bins = list.view;
  const Vec3* unsorted = atoms.positions.data();
  const double* unsortedRadii = binning.radii.data();
  const int* unsortedTypes = binning.types.data();
  const TypeReach* typeReach = binning.typeReach.data();
  Word* keys = list.keys.data();
  int* order = list.inputIndex.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int i) {
        int sizeClass = 0;
        if (unsortedRadii != nullptr) sizeClass = bins.classes.classOf(unsortedRadii[i]);
        if (unsortedTypes != nullptr) sizeClass = typeReach[unsortedTypes[i]].typeClass;
        keys[i] = bins.grids[sizeClass].keyAt(bins.lattice.fractions(unsorted[i]));
        order[i] = i;
      });
  ex.sortByKey(list.keys, list.inputIndex, static_cast<int>(std::bit_width(keyCount)));
  if (keyCount <= std::min<Word>(16ULL * n, kMaxAtomsInNetwork)) {
    list.starts = findBinStarts(ex, list.keys, static_cast<int>(keyCount));
    list.keys = {};
  }
  list.positions = gather(ex, atoms.positions, list.inputIndex);
  list.radii = gather(ex, binning.radii, list.inputIndex);
  list.types = gather(ex, binning.types, list.inputIndex);
  list.typeReach = std::move(binning.typeReach);
  list.view.types = list.types.data();
  list.view.typeReach = typeReach;
  list.view.positions = list.positions.data();
  list.view.radii = list.radii.data();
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
