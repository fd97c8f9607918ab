#pragma once

#include "core/kernels/base/wrapping.hpp"

namespace meander::kernels {

/// Finds the nearest periodic image in a cell of any skew.
struct NearestImage {
  Lattice lattice;
  /// A Minkowski-reduced basis of the periodic lattice, in cells; zero for each axis that is not periodic. Every face
  /// of the Wigner–Seitz cell belongs to a sum of these with factors −1, 0 and 1.
  Triple<Shift> basis{};
  double sureLength = 1e300;  ///< Half the least periodic thickness: a shorter vector is its own nearest image.

  explicit NearestImage(const Cell& cell) : lattice(cell) {
    for (int k = 0; k < 3; ++k) {
      if (!cell.periodic[k]) continue;
      basis[k][k] = 1;
      sureLength = std::min(sureLength, cell.thickness(k) / 2 * (1 - kTie));
    }
    while (shortenOneVector()) continue;
  }

  /// The shift that makes `d + offset(shift)` shortest.
  MEANDER_HD Shift operator()(const Vec3& d) const {
    const Cell& cell = lattice.cell;
    const Vec3 f = lattice.fractions(d);
    Shift best{};
    for (int k = 0; k < 3; ++k) best[k] = cell.periodic[k] ? -static_cast<int>(std::rint(f[k])) : 0;
    for (bool moved = norm(d + cell.offset(best)) >= sureLength; moved;) {
      moved = false;
      const Shift centre = best;
      double shortest = norm(d + cell.offset(centre)) * (1 - kTie);
      for (int code = 0; code < 27; ++code) {
        const Shift trial = centre + basis.x * (code % 3 - 1) + basis.y * (code / 3 % 3 - 1) + basis.z * (code / 9 - 1);
        const double length = norm(d + cell.offset(trial));
        if (length < shortest) {
          shortest = length;
          best = trial;
          moved = true;
        }
      }
    }
    return best;
  }

 private:
  /// Takes a multiple of another vector, or of the sum or difference of the other two, off one. False if none shrinks.
  bool shortenOneVector() {
    const Cell& cell = lattice.cell;
    for (int k = 0; k < 3; ++k) {
      const Shift next = basis[(k + 1) % 3];
      const Shift last = basis[(k + 2) % 3];
      const Vec3 own = cell.offset(basis[k]);
      for (const Shift& step : {next, last, next + last, next - last}) {
        const Vec3 along = cell.offset(step);
        const double times = dot(own, along) / dot(along, along);
        if (!(std::abs(times) > 0.5 + 1e-6 && std::abs(times) * norm(tripleCast<double>(step)) < 1e6)) continue;
        basis[k] = basis[k] - step * static_cast<int>(std::rint(times));
        return true;
      }
    }
    return false;
  }
};

}  // namespace meander::kernels
