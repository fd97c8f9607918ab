#pragma once

#include "core/kernels/network/bond_model.hpp"
#include "core/kernels/network/cell_list.hpp"
#include "core/kernels/network/rough_positions.hpp"

/// The links that a distance rule gives. Single precision settles the pairs that are well inside or outside the reach;
/// those that its rounding leaves in doubt are tested in double, so the answer is that of double precision throughout.
namespace meander::kernels {

/// What counting found in an atom's first batches, so that writing its links need not test them again.
struct alignas(16) Findings {
  static constexpr int kBatches = 16;

  Word early = 0;
  Word late = 0;

  MEANDER_KERNEL void note(int batch, Word bits) {
    const Word placed = bits << (batch & 7) * 8;
    early |= batch < 8 ? placed : 0;
    late |= batch < 8 ? 0 : placed;
  }
  MEANDER_KERNEL std::uint32_t recall(int batch) const { return (batch < 8 ? early : late) >> (batch & 7) * 8 & 0xFF; }
};

/// `count` must have run for an atom before its links are asked for.
struct NearbyLinks {
  CellListView list;
  BondModel model;
  double radius;
  RoughPositions rough;
  Findings* findings;

  bool isUniform() const { return model.isUniform(); }

  /// The share of the radius within which the atom is joined to every atom of that class.
  MEANDER_KERNEL double sureShare(int atom, int sizeClass) const {
    if (list.types != nullptr) return list.typeReach[list.types[atom]].surely[sizeClass];
    return model.joinsAllInReach() ? 1 : 0;
  }

  /// Calls visit(first, shift, test) for batches of atoms. In what test() returns, bit k is set if the atom is joined
  /// to `first + k`.
  template <class Visit>
  MEANDER_KERNEL void forBatches(int atom, Visit visit) const {
    const Triple<float> home{rough.along.x[atom], rough.along.y[atom], rough.along.z[atom]};
    for (int k = 0; k < list.classes.count; ++k) {
      const double share = list.shareOfRadius(atom, k);
      const double sure = std::max(0.0, sureShare(atom, k) - rough.slack);
      const auto inner = static_cast<float>(sure * sure);
      const auto outer = static_cast<float>((share + rough.slack) * (share + rough.slack));
      list.forRunsOfClass(k, atom, radius * share, [&](int begin, int end, const Shift& shift) {
        const bool atHome = (shift.x | shift.y | shift.z) == 0;
        const Triple<float> centre = atHome ? home : rough.of(list.positions[atom] - list.lattice.cell.offset(shift));
        constexpr int kBatch = RoughPositions::kBatch;
        for (int first = begin; first < end; first += kBatch) {
          visit(first, shift, [&] {
            const Screened found =
                rough.screen(first, end - first < kBatch ? end - first : kBatch, centre, inner, outer);
            const auto own = static_cast<std::uint32_t>(atom - first);
            const std::uint32_t others = ~(std::uint32_t{atHome && own < kBatch} << own % kBatch);
            std::uint32_t joined = found.surely & others;
            for (std::uint32_t doubt = found.maybe & ~found.surely & others; doubt != 0; doubt &= doubt - 1) {
              const int other = first + lowestBit(doubt);
              if (model.joins(atom, other, list.squaredDistance(atom, other, shift))) joined |= doubt & (0 - doubt);
            }
            return joined;
          });
        }
      });
    }
  }

  /// Calls visit(count, shift) for the atom's links, in groups.
  template <class Visit>
  MEANDER_KERNEL void count(int atom, Visit visit) const {
    Findings found;
    int batch = 0;
    forBatches(atom, [&](int, const Shift& shift, auto test) {
      const std::uint32_t bits = test();
      if (batch < Findings::kBatches) found.note(batch++, bits);
      visit(countBits(bits), shift);
    });
    findings[atom] = found;
  }

  /// Calls visit(other, shift, conductance) for each of the atom's links.
  template <class Visit>
  MEANDER_KERNEL void operator()(int atom, Visit visit) const {
    const Findings found = findings[atom];
    const bool uniform = model.isUniform();
    int batch = 0;
    forBatches(atom, [&](int first, const Shift& shift, auto test) {
      for (std::uint32_t bits = batch < Findings::kBatches ? found.recall(batch++) : test(); bits != 0;
           bits &= bits - 1) {
        const int other = first + lowestBit(bits);
        visit(other, shift, uniform ? 1 : model.conductance(atom, other, list.squaredDistance(atom, other, shift)));
      }
    });
  }
};

template <class Ex>
struct NearbySearch {
  Buffer<Ex, float> roughPositions;
  Buffer<Ex, Findings> findings;
  NearbyLinks links;
};

template <class Ex>
NearbySearch<Ex> prepareSearch(Ex& ex, const CellListView& list, const Triple<Extent>& extents, const BondModel& model,
                               double radius) {
  const Cell& cell = list.lattice.cell;
  const double scale = radius > 0 ? 1 / radius : 1;
  Vec3 middle{};
  double farthest = 0;
  for (int k = 0; k < 3; ++k) {
    middle += cell.vectors[k] * ((extents[k].low + extents[k].high) / 2);
    farthest += norm(cell.vectors[k]) * (extents[k].high - extents[k].low) / 2;
  }
  // The last term is for the rounding of the extents themselves.
  const double slack = (farthest * scale + 2) * 0x1p-21 + norm(middle) * scale * 0x1p-48;
  const int atoms = list.atoms;
  const std::size_t padded = atoms + RoughPositions::kBatch;
  Buffer<Ex, float> values(ex, 3 * padded);
  const RoughPositions rough{{values.data(), values.data() + padded, values.data() + 2 * padded}, middle, scale, slack};
  const Vec3* positions = list.positions;
  ex.forEach(
      static_cast<int>(padded), MEANDER_LAMBDA(int atom) {
        const Triple<float> place = atom < atoms ? rough.of(positions[atom]) : Triple<float>{};
        for (int k = 0; k < 3; ++k) rough.along[k][atom] = place[k];
      });
  Buffer<Ex, Findings> findings(ex, atoms);
  const NearbyLinks links{list, model, radius, rough, findings.data()};
  return {std::move(values), std::move(findings), links};
}

}  // namespace meander::kernels
