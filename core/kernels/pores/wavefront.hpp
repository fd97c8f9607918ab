#pragma once

#include <vector>

#include "core/kernels/pores/voxel_set.hpp"

/// When a front reaches a voxel, given when it reached the 26 around it. It may come from any point of the triangles
/// between those neighbours (Tsitsiklis 1995), so a plane front is exact in every direction.
namespace meander::kernels {

/// Neighbour k lies at this offset; 13 is the voxel itself.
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

struct FrontNeighbour {
  float distance;
  std::uint32_t via;  ///< The neighbours one face step nearer; none for the six across a face.
  int simplexCount;
  FrontSimplex simplices[16];  ///< Those with this corner.
};

/// Lengths are in `unit`.
inline std::vector<FrontNeighbour> frontNeighbours(const Grid& grid, double unit) {
  const auto vectorTo = [&](int k) {
    const Voxel offset = neighbourOffset(k);
    return (grid.step(0) * offset.x + grid.step(1) * offset.y + grid.step(2) * offset.z) / unit;
  };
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
    neighbours[a].distance = static_cast<float>(norm(vectorTo(a)));
    for (int b = 0; b < 27; ++b) {
      if (!isOnWayTo(a, b)) continue;
      if (order(b) == order(a) + 1) neighbours[b].via |= 1U << a;
      add(a, b, b);
      for (int c = 0; c < 27; ++c) {
        if (isOnWayTo(b, c)) add(a, b, c);
      }
    }
  }
  return neighbours;
}

/// `open` and `settled` have a bit per neighbour. A neighbour counts only if open voxels lead to it face by face.
MEANDER_KERNEL inline float arrivalTime(const FrontNeighbour* neighbours, const float* times, std::uint32_t open,
                                        std::uint32_t settled) {
  constexpr int kNearestFirst[26] = {4,  10, 12, 14, 16, 22, 1, 3, 5, 7,  9,  11, 15,
                                     17, 19, 21, 23, 25, 0,  2, 6, 8, 18, 20, 24, 26};
  std::uint32_t inSight = 0;
  auto best = static_cast<float>(kInfinity);
  int from = -1;
  for (const int k : kNearestFirst) {
    const std::uint32_t via = neighbours[k].via;
    inSight |= via == 0 || (inSight & via) != 0 ? open & 1U << k : 0;
    const float direct = ((inSight & settled) >> k & 1) != 0 ? times[k] + neighbours[k].distance : best;
    from = direct < best ? k : from;
    best = std::min(best, direct);
  }
  for (int k = 0; from >= 0 && k < neighbours[from].simplexCount; ++k) {
    const FrontSimplex& simplex = neighbours[from].simplices[k];
    if ((inSight & settled & simplex.needs) == simplex.needs)
      best = std::min(best, simplex.arrival(times, times[from]));
  }
  return best;
}

}  // namespace meander::kernels
