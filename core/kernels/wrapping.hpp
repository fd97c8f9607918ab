#pragma once

#include "core/kernels/portable.hpp"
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

  /// The shift that makes `d + offset(shift)` shortest.
  MEANDER_HD Shift nearestImage(const Vec3& d) const {
    const Vec3 f = fractions(d);
    Shift best{};
    for (int k = 0; k < 3; ++k) best[k] = cell.periodic[k] ? -static_cast<int>(std::rint(f[k])) : 0;
    // Rounding is exact for bonds under half the cell's thickness; in a thin, skewed cell, walk downhill from there.
    for (bool moved = true; moved;) {
      moved = false;
      const Shift centre = best;
      double shortest = norm(d + cell.offset(centre)) * (1 - kTie);
      for (int code = 0; code < 27; ++code) {
        const Shift step{cell.periodic.x ? code % 3 - 1 : 0, cell.periodic.y ? code / 3 % 3 - 1 : 0,
                         cell.periodic.z ? code / 9 - 1 : 0};
        const double length = norm(d + cell.offset(centre + step));
        if (length < shortest) {
          shortest = length;
          best = centre + step;
          moved = true;
        }
      }
    }
    return best;
  }
};

}  // namespace meander::kernels
