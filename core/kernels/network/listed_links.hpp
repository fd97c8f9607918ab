#pragma once

#include "core/kernels/base/nearest_image.hpp"
#include "core/kernels/network/nearby_links.hpp"

/// The links that a list of bonds gives, alone or beside those of a distance rule.
namespace meander::kernels {

/// The file's own bonds, given as both ends of each, sorted by their first atom. Used as NearbyLinks is.
struct ListedLinks {
  NearestImage nearestImage;
  BondModel model;
  const Vec3* positions;
  int ends;
  const Word* from;
  const int* to;
  const double* conductances;  ///< Of each end's bond; null where the model gives them.

  bool isUniform() const { return conductances == nullptr && model.isUniform(); }

  template <class Visit>
  MEANDER_KERNEL void operator()(int atom, Visit visit) const {
    for (int k = lowerBound(from, ends, Word(atom)); k < ends && from[k] == Word(atom); ++k) {
      const int other = to[k];
      const Vec3 direct = positions[other] - positions[atom];
      // Chosen from the lower atom's side, so that both ends agree where two images are equally near.
      const Shift shift = atom < other ? nearestImage(direct) : -nearestImage(-direct);
      const Vec3 d = direct + nearestImage.lattice.cell.offset(shift);
      const double conductance = conductances != nullptr ? conductances[k] : model.conductance(atom, other, dot(d, d));
      if (other != atom && conductance > 0) visit(other, shift, conductance);
    }
  }

  template <class Visit>
  MEANDER_KERNEL void count(int atom, Visit visit) const {
    (*this)(atom, [&](int, const Shift& shift, double) { visit(1, shift); });
  }
};

/// A distance rule's links, then the listed ones that it does not give.
struct NearbyAndListedLinks {
  NearbyLinks nearby;
  ListedLinks listed;

  bool isUniform() const { return nearby.isUniform(); }

  template <class Visit>
  MEANDER_KERNEL void forFurtherLinks(int atom, Visit visit) const {
    listed(atom, [&](int other, const Shift& shift, double conductance) {
      if (!nearby.model.joins(atom, other, nearby.list.squaredDistance(atom, other, shift)))
        visit(other, shift, conductance);
    });
  }

  template <class Visit>
  MEANDER_KERNEL void operator()(int atom, Visit visit) const {
    nearby(atom, visit);
    forFurtherLinks(atom, visit);
  }

  template <class Visit>
  MEANDER_KERNEL void count(int atom, Visit visit) const {
    nearby.count(atom, visit);
    forFurtherLinks(atom, [&](int, const Shift& shift, double) { visit(1, shift); });
  }
};

template <class Ex>
struct ListedBonds {
  Buffer<Ex, Word> from;
  Buffer<Ex, int> to;
  Buffer<Ex, double> conductances;
  ListedLinks links;
};

template <class Ex>
ListedBonds<Ex> sortListedBonds(Ex& ex, const CellList<Ex>& list, const BondModel& model,
                                std::span<const std::array<std::int32_t, 2>> bonds,
                                std::span<const double> bondConductances) {
  if (bonds.size() > kMaxAtoms / 2) throw LimitError("the file lists more than 500 million bonds");
  const int count = static_cast<int>(2 * bonds.size());
  const Buffer<Ex, int> sortedIndex(ex, list.view.atoms);
  const int* inputIndex = list.inputIndex.data();
  int* sorted = sortedIndex.data();
  ex.forEach(list.view.atoms, MEANDER_LAMBDA(int atom) { sorted[inputIndex[atom]] = atom; });

  const Buffer<Ex, std::array<std::int32_t, 2>> pairs = upload(ex, bonds);
  Buffer<Ex, Word> from(ex, count);
  Buffer<Ex, int> to(ex, count);
  const std::array<std::int32_t, 2>* ends = pairs.data();
  Word* first = from.data();
  int* second = to.data();
  ex.forEach(
      count, MEANDER_LAMBDA(int k) {
        first[k] = sorted[ends[k / 2][k % 2]];
        second[k] = k;
      });
  ex.sortByKey(from, to, static_cast<int>(std::bit_width(Word(list.view.atoms))));

  const Buffer<Ex, double> ofBonds = upload(ex, bondConductances);
  Buffer<Ex, double> ofEnds(ex, 2 * ofBonds.size());
  const double* given = ofBonds.data();
  double* conductances = ofEnds.data();
  second = to.data();
  ex.forEach(
      count, MEANDER_LAMBDA(int k) {
        const int end = second[k];
        second[k] = sorted[ends[end / 2][1 - end % 2]];
        if (given != nullptr) conductances[k] = given[end / 2];
      });
  const ListedLinks links{
      NearestImage(list.view.lattice.cell), model, list.view.positions, count, from.data(), to.data(), conductances};
  return {std::move(from), std::move(to), std::move(ofEnds), links};
}

}  // namespace meander::kernels
