#pragma once

#include <vector>

#include "core/kernels/pores/voxel_set.hpp"

/// When a front reaches a voxel, given when it reached the 26 around it. It may come from any point of the triangles
/// between those neighbours (Tsitsiklis 1995), so a plane front is exact in every direction.
namespace meander::kernels {

/// Neighbour k lies this many steps along the three vectors of a basis; 13 is the voxel itself.
MEANDER_HD constexpr Voxel neighbourOffset(int k) { return {k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1}; }

/// Two or three neighbours that a front may come from between.
struct FrontSimplex {
  std::uint32_t needs;  ///< Their bits.
  int corners[3];
  Triple<Triple<float>> inverseGram;  ///< Of the vectors to them; zero beyond the second for a pair.

  /// Infinite unless the front comes from between the corners.
  MEANDER_KERNEL float arrival(const float* times, float base) const {
    const Triple<float> known{times[corners[0]] - base, times[corners[1]] - base, times[corners[2]] - base};
    const Triple<float> ones{1, 1, 1};
    const Triple<float> ofOnes = inverseGram.x + inverseGram.y + inverseGram.z;
    const Triple<float> ofKnown = inverseGram.x * known.x + inverseGram.y * known.y + inverseGram.z * known.z;
    const float a = dot(ones, ofOnes);
    const float b = dot(ones, ofKnown);
    const float discriminant = b * b - a * (dot(known, ofKnown) - 1);
    if (discriminant < 0) return static_cast<float>(kInfinity);
    const float time = (b + std::sqrt(discriminant)) / a;
    const Triple<float> shares = ofOnes * time - ofKnown;
    return shares.x >= 0 && shares.y >= 0 && shares.z >= 0 ? base + time : static_cast<float>(kInfinity);
  }
};

/// The shortest steps that span the grid. With them no triangle of neighbours is obtuse, so a front has passed a
/// triangle's corners before it comes from between them. They are the voxel's edges unless the cell is strongly skewed.
inline Triple<Voxel> reducedBasis(const Grid& grid) {
  Triple<Voxel> basis{along(0, 1), along(1, 1), along(2, 1)};
  for (int pair = 0; pair < 9; ++pair) {
    const int a = pair / 3;
    const int b = pair % 3;
    if (a == b || grid.counts[a] == 1 || grid.counts[b] == 1) continue;
    const Vec3 other = placeOf(grid, tripleCast<double>(basis[b]));
    const double overlap = dot(placeOf(grid, tripleCast<double>(basis[a])), other) / dot(other, other);
    if (std::abs(overlap) <= 0.55) continue;
    basis[a] += basis[b] * -static_cast<int>(std::round(overlap));
    pair = -1;
  }
  return basis;
}

struct FrontNeighbour {
  Voxel offset;
  float distance;

  int simplexCount;
  FrontSimplex simplices[16];  ///< Those with this corner.
};

/// Lengths are in `unit`.
inline std::vector<FrontNeighbour> frontNeighbours(const Grid& grid, const Triple<Voxel>& basis, double unit) {
  const auto offsetTo = [&](int k) {
    const Voxel steps = neighbourOffset(k);
    return basis.x * steps.x + basis.y * steps.y + basis.z * steps.z;
  };
  const auto vectorTo = [&](int k) { return placeOf(grid, tripleCast<double>(offsetTo(k))) / unit; };
  const auto order = [](int k) { return dot(neighbourOffset(k), neighbourOffset(k)); };
  const auto isOnWayTo = [&](int near, int far) {
    return order(near) > 0 && order(near) < order(far) &&
           dot(neighbourOffset(near), neighbourOffset(far)) == order(near);
  };
  std::vector<FrontNeighbour> neighbours(27);
  const auto add = [&](int a, int b, int c) {
    const bool pair = c == b;
    const Vec3 across = cross(vectorTo(a), vectorTo(b));
    const Cell frame{{}, {vectorTo(a), vectorTo(b), pair ? across / norm(across) : vectorTo(c)}, {}};
    FrontSimplex simplex{1U << a | 1U << b | 1U << c, {a, b, c}, {}};
    const int size = pair ? 2 : 3;
    for (int i = 0; i < size * size; ++i) {
      simplex.inverseGram[i / size][i % size] =
          static_cast<float>(dot(frame.reciprocal(i / size), frame.reciprocal(i % size)));
    }
    for (int i = 0; i < size; ++i) {
      FrontNeighbour& corner = neighbours[simplex.corners[i]];
      corner.simplices[corner.simplexCount++] = simplex;
    }
  };
  for (int a = 0; a < 27; ++a) {
    neighbours[a].offset = offsetTo(a);
    neighbours[a].distance = static_cast<float>(norm(vectorTo(a)));
    for (int b = 0; b < 27; ++b) {
      if (!isOnWayTo(a, b)) continue;

      add(a, b, b);
      for (int c = 0; c < 27; ++c) {
        if (isOnWayTo(b, c)) add(a, b, c);
      }
    }
  }
  return neighbours;
}

/// Of the open neighbours along the voxel's own edges, those that open voxels lead to face by face.
MEANDER_KERNEL inline std::uint32_t inSightThroughFaces(std::uint32_t open) {
  constexpr std::uint32_t kMiddleX = 0x2492492;
  constexpr std::uint32_t kMiddleY = 0x0E07038;
  constexpr std::uint32_t kMiddleZ = 0x003FE00;
  std::uint32_t seen = 1U << 13;
  for (int step = 0; step < 3; ++step) {
    const std::uint32_t x = seen & kMiddleX;
    const std::uint32_t y = seen & kMiddleY;
    const std::uint32_t z = seen & kMiddleZ;
    seen |= (x << 1 | x >> 1 | y << 3 | y >> 3 | z << 9 | z >> 9) & open;
  }
  return seen;
}

/// From the neighbours whose bits are set in `known`. The front is looked for around the best single one.
MEANDER_KERNEL inline float arrivalTime(const FrontNeighbour* neighbours, const float* times, std::uint32_t known) {
  auto best = static_cast<float>(kInfinity);
  int from = -1;
  for (std::uint32_t left = known; left != 0; left &= left - 1) {
    const int k = lowestBit(left);
    const float direct = times[k] + neighbours[k].distance;
    from = direct < best ? k : from;
    best = std::min(best, direct);
  }
  for (int k = 0; from >= 0 && k < neighbours[from].simplexCount; ++k) {
    const FrontSimplex& simplex = neighbours[from].simplices[k];
    if ((known & simplex.needs) == simplex.needs) best = std::min(best, simplex.arrival(times, times[from]));
  }
  return best;
}

}  // namespace meander::kernels
