#pragma once

#include <set>
#include <tuple>

#include "tests/validation/harness.hpp"

namespace meander::test {

inline constexpr Case kAcrossZ{2, Boundary::Electrodes};

using EdgeKey = std::tuple<int, int, int, int, int>;

/// The same from either end.
inline EdgeKey keyOfEdge(const Edge& edge) {
  const Shift& s = edge.shift;
  return std::min(EdgeKey{edge.from, edge.to, s.x, s.y, s.z}, EdgeKey{edge.to, edge.from, -s.x, -s.y, -s.z});
}

/// Two rods of ten beads 1 apart, end to end along x with gaps of 1.5, in a periodic cell of 21 × 10 × 10.
inline Frame twoRods() {
  std::vector<Vec3> beads;
  std::vector<std::int64_t> molecules;
  for (int k = 0; k < 20; ++k) {
    beads.push_back({k + (k < 10 ? 0.5 : 1), 5, 5});
    molecules.push_back(1 + k / 10);
  }
  Frame frame = frameOf(boxCell({21, 10, 10}), beads);
  for (int k = 1; k < 20; ++k) {
    if (k != 10) frame.bonds.push_back({k - 1, k});
  }
  frame.extras.columns.push_back({"mol", molecules});
  return frame;
}

/// Of those rods, with two junctions of conductance `g` in series with the 18 bonds.
inline double conductivityOfTwoRods(double g) { return 0.21 / (18 + 2 / g); }

/// Four by four by `layers` spheres of that radius, 1 apart, between walls along z.
inline Frame stackedSpheres(int layers, double radius) {
  Frame frame = crystal(Crystal::Sc, {4, 4, layers}, 1);
  frame.cell->periodic.z = false;
  frame.cell->origin.z = frame.positions.front().z - 0.5;
  frame.radii.assign(frame.atomCount(), radius);
  return frame;
}

}  // namespace meander::test
