#pragma once

#include "core/kernels/base/portable.hpp"
#include "core/model/cell.hpp"

namespace meander::kernels {

/// Settles ties: an atom on the upper face belongs to the lower, and one on a slab's edge to the slab.
inline constexpr double kTie = 1e-9;

/// A cell with its reciprocal vectors at hand.
struct Lattice {
  Cell cell;
  Triple<Vec3> reciprocal;

  explicit Lattice(const Cell& source)
      : cell(source), reciprocal{source.reciprocal(0), source.reciprocal(1), source.reciprocal(2)} {}

  MEANDER_HD Vec3 fractions(const Vec3& r) const {
    return {dot(r, reciprocal.x), dot(r, reciprocal.y), dot(r, reciprocal.z)};
  }

  /// From an absolute position to one inside the cell, relative to its origin.
  MEANDER_HD Vec3 wrap(const Vec3& absolute) const {
    const Vec3 r = absolute - cell.origin;
    const Vec3 f = fractions(r);
    return r -
           cell.toCartesian({cell.periodic.x ? std::floor(f.x + kTie) : 0, cell.periodic.y ? std::floor(f.y + kTie) : 0,
                             cell.periodic.z ? std::floor(f.z + kTie) : 0});
  }
};

}  // namespace meander::kernels
