#pragma once

#include "core/kernels/base/buffer.hpp"
#include "core/kernels/base/reductions.hpp"
#include "core/kernels/base/wrapping.hpp"
#include "core/model/errors.hpp"

namespace meander::kernels {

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

}  // namespace meander::kernels
