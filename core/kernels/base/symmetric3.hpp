#pragma once

#include "core/model/vec3.hpp"

namespace meander::kernels {

struct Eigensystem {
  Vec3 values;
  Triple<Vec3> vectors;  ///< Orthonormal; `vectors[k]` belongs to `values[k]`.
};

/// Of a symmetric matrix, by cyclic Jacobi rotations, which keep small eigenvalues accurate.
MEANDER_HD inline Eigensystem eigensystem(Triple<Vec3> m) {
  Triple<Vec3> vectors{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (int sweep = 0; sweep < 12; ++sweep) {
    const double diagonal = std::abs(m.x.x) + std::abs(m.y.y) + std::abs(m.z.z);
    if (std::abs(m.x.y) + std::abs(m.x.z) + std::abs(m.y.z) <= 1e-16 * diagonal) break;
    for (int r = 0; r < 3; ++r) {
      const int p = (r + 1) % 3;
      const int q = (r + 2) % 3;
      if (m[p][q] == 0) continue;
      const double theta = (m[q][q] - m[p][p]) / (2 * m[p][q]);
      const double tangent = (theta < 0 ? -1 : 1) / (std::abs(theta) + std::sqrt(theta * theta + 1));
      const double cosine = 1 / std::sqrt(tangent * tangent + 1);
      const double sine = tangent * cosine;
      m[p][p] -= tangent * m[p][q];
      m[q][q] += tangent * m[p][q];
      m[p][q] = m[q][p] = 0;
      const double rp = m[r][p];
      m[r][p] = m[p][r] = cosine * rp - sine * m[r][q];
      m[r][q] = m[q][r] = sine * rp + cosine * m[r][q];
      const Vec3 vp = vectors[p];
      vectors[p] = vp * cosine - vectors[q] * sine;
      vectors[q] = vp * sine + vectors[q] * cosine;
    }
  }
  return {{m.x.x, m.y.y, m.z.z}, vectors};
}

/// The shortest x that minimises |m x − b|, for a positive semi-definite m.
MEANDER_HD inline Vec3 solveMinimumNorm(const Triple<Vec3>& m, const Vec3& b) {
  const Eigensystem eigen = eigensystem(m);
  // Directions that only the rounding of a file's coordinates spans count as not spanned.
  const double floor = 1e-9 * (m.x.x + m.y.y + m.z.z);
  Vec3 x{};
  for (int k = 0; k < 3; ++k) {
    if (eigen.values[k] > floor) x += eigen.vectors[k] * (dot(eigen.vectors[k], b) / eigen.values[k]);
  }
  return x;
}

}  // namespace meander::kernels
