#pragma once

#include "core/kernels/base/flood.hpp"
#include "core/kernels/base/reductions.hpp"
#include "core/kernels/pores/stencil.hpp"
#include "core/kernels/pores/wavefront.hpp"

/// The shortest open way from the lower face to every voxel, by marching a front. Each round settles the voxels that it
/// reaches within another half voxel, from those settled in earlier rounds alone, so timing plays no part.
namespace meander::kernels {

/// A voxel's state: the round that settled it in the upper half, the bits of its arrival time in the lower.
struct FrontState {
  static constexpr Word kUnseen = ~Word{0};
  static constexpr Word kQueued = kUnseen - 1;

  MEANDER_KERNEL static Word settled(int round, float time) {
    std::uint32_t bits;
    memcpy(&bits, &time, sizeof bits);
    return Word(round) << 32 | bits;
  }
  MEANDER_KERNEL static bool isSettledBefore(Word state, int round) { return state >> 32 < Word(round); }
  MEANDER_KERNEL static float timeOf(Word state) {
    const auto bits = static_cast<std::uint32_t>(state);
    float time;
    memcpy(&time, &bits, sizeof time);
    return time;
  }
};

struct FrontStep {
  VoxelSetView set;  ///< Not periodic along the axis.
  int axis;
  float advance;    ///< Per round, in layers.
  bool alongEdges;  ///< Whether the neighbours' basis is the voxel's own edges.
  Voxel margin;     ///< How far they reach.
  VoxelIndex strides[27];
  const FrontNeighbour* neighbours;
  Word* states;  ///< Per row.

  /// True for a voxel that the front reaches straight from the face.
  MEANDER_KERNEL bool isAtInlet(const Voxel& at) const {
    return at[axis] == 0 || (at[axis] < margin[axis] && hasFacePath(set, at, along(axis, -at[axis])));
  }

  /// Of the 27 voxels around one that lies inside an upright grid. Returns the bits of those that are open.
  MEANDER_KERNEL std::uint32_t findRowsByLines(VoxelIndex voxel, int* rows) const {
    std::uint32_t open = 0;
    for (int k = 0; k < 27; k += 3) {
      const std::uint32_t line = set.membersFrom(voxel + strides[k], 3);
      rows[k] = set.rowOf(voxel + strides[k]);
      rows[k + 1] = rows[k] + static_cast<int>(line & 1);
      rows[k + 2] = rows[k + 1] + static_cast<int>(line >> 1 & 1);
      open |= line << k;
    }
    return open;
  }

  MEANDER_KERNEL void operator()(int row, int, int round, const Frontier& next) const {
    const VoxelIndex voxel = set.voxelOf[row];
    const Voxel at = set.shape.voxelAt(voxel);
    const Voxel room = set.shape.counts - at;
    const bool inside = at.x >= margin.x && at.y >= margin.y && at.z >= margin.z && room.x > margin.x &&
                        room.y > margin.y && room.z > margin.z;
    int rows[27];
    std::uint32_t open = 0;
    if (inside && alongEdges) {
      open = findRowsByLines(voxel, rows);
    } else {
      for (int k = 0; k < 27; ++k) {
        const VoxelIndex other = inside ? voxel + strides[k] : set.shape.find(at + neighbours[k].offset);
        open |= (set.contains(other) ? 1U : 0U) << k;
        rows[k] = set.rowOf(other < 0 ? voxel : other);
      }
    }
    // A closed neighbour reads the voxel's own state, so that no load waits for a branch.
    float times[27];
    std::uint32_t settled = 0;
    std::uint32_t unseen = 0;
    for (int k = 0; k < 27; ++k) {
      const Word state = atomic::peek(states + ((open >> k & 1) != 0 ? rows[k] : row));
      settled |= (FrontState::isSettledBefore(state, round) ? 1U : 0U) << k;
      unseen |= (state == FrontState::kUnseen ? 1U : 0U) << k;
      times[k] = FrontState::timeOf(state);
    }
    std::uint32_t inSight = alongEdges ? inSightThroughFaces(open) : 0;
    for (int k = 0; k < 27 && !alongEdges; ++k) {
      if ((open >> k & 1) != 0 && hasFacePath(set, at, neighbours[k].offset)) inSight |= 1U << k;
    }
    const bool atInlet = isAtInlet(at);
    const float time =
        atInlet ? static_cast<float>(at[axis]) + 0.5F : arrivalTime(neighbours, times, inSight & settled);
    if (!atInlet && time > 0.5F + static_cast<float>(round) * advance) {
      next.push(row);
      return;
    }
    atomic::store(states + row, FrontState::settled(round, time));
    constexpr std::uint32_t kAcrossFaces = 0x415410;
    for (std::uint32_t left = inSight & unseen & (alongEdges ? kAcrossFaces : ~0U); left != 0; left &= left - 1) {
      const int other = rows[lowestBit(left)];
      if (atomic::compareExchange(states + other, FrontState::kUnseen, FrontState::kQueued) == FrontState::kUnseen)
        next.push(other);
    }
  }
};

/// For a flood.
struct ExpectNeighbours {
  VoxelSetView set;
  const Word* states;
  VoxelIndex line;
  VoxelIndex layer;

  MEANDER_KERNEL void operator()(int soon, int later) const {
    if (!set.isFull()) prefetch(set.voxelOf.list + later);
    const VoxelIndex voxel = set.voxelOf[soon];
    for (int k = 0; k < 9; ++k) {
      const VoxelIndex beside = voxel + (k % 3 - 1) * line + (k / 3 - 1) * layer;
      if (beside >= 0 && beside < set.shape.size()) prefetch(states + set.rowOf(beside));
    }
  }
};

template <class Ex>
struct InletDistances {
  VoxelSetView set;
  Buffer<Ex, float> ofRow;  ///< NaN where the front does not come.
  VoxelSet<Ex> ownSet;      ///< What `set` shows, unless that is the caller's.
};

template <class Ex>
InletDistances<Ex> distancesFromInlet(Ex& ex, VoxelSetView set, const Grid& grid, int axis) {
  set.shape.periodic[axis] = false;
  const double layer = grid.cell.thickness(axis) / grid.counts[axis];
  double finest = layer;
  for (int k = 0; k < 3; ++k) {
    if (grid.counts[k] > 1) finest = std::min(finest, grid.cell.thickness(k) / grid.counts[k]);
  }
  // A front takes at least 0.57 of a cubic voxel's edge from any neighbour that it depends on.
  const auto advance = static_cast<float>(std::max(finest / 2, grid.voxelSize() / 40) / layer);
  const Triple<Voxel> basis = reducedBasis(grid);
  const std::vector<FrontNeighbour> table = frontNeighbours(grid, basis, layer);
  const auto neighbours = upload<Ex, FrontNeighbour>(ex, table);
  const Buffer<Ex, Word> allStates(ex, set.rows);
  Word* states = allStates.data();
  const bool alongEdges = basis == Triple<Voxel>{along(0, 1), along(1, 1), along(2, 1)};
  FrontStep made{set, axis, advance, alongEdges, {}, {}, neighbours.data(), states};
  for (int k = 0; k < 27; ++k) {
    made.strides[k] = set.shape.indexOf(table[k].offset);
    for (int j = 0; j < 3; ++j) made.margin[j] = std::max(made.margin[j], table[k].offset[j]);
  }
  const FrontStep step = made;
  const auto seed = MEANDER_LAMBDA(int row)->bool {
    const bool starts = step.isAtInlet(set.shape.voxelAt(set.voxelOf[row]));
    states[row] = starts ? Word{FrontState::kQueued} : Word{FrontState::kUnseen};
    return starts;
  };
  flood<1>(ex, set.rows, seed, step,
           ExpectNeighbours{set, states, set.shape.indexOf(along(1, 1)), set.shape.indexOf(along(2, 1))});

  InletDistances<Ex> distances{set, Buffer<Ex, float>(ex, set.rows)};
  float* distance = distances.ofRow.data();
  ex.forEach(
      set.rows, MEANDER_LAMBDA(int row) {
        const Word state = states[row];
        distance[row] = static_cast<float>(state < FrontState::kQueued ? FrontState::timeOf(state) * layer : kNoValue);
      });
  return distances;
}

/// From face to face, over the voxels of the last layer that can be reached.
template <class Ex>
double meanDistanceToOutlet(Ex& ex, const InletDistances<Ex>& distances, const Grid& grid, int axis) {
  const VoxelSetView set = distances.set;
  const float* distance = distances.ofRow.data();
  const double layer = grid.cell.thickness(axis) / grid.counts[axis];
  const auto addVoxel = MEANDER_LAMBDA(int row, Total<Vec3>& part) {
    const VoxelIndex voxel = set.voxelOf[row];
    if (set.shape.voxelAt(voxel)[axis] + 1 < set.shape.counts[axis] || std::isnan(distance[row])) return;
    // Single precision may round a straight way to just under the cell's thickness.
    const double straight = set.shape.counts[axis] * layer;
    const double way = distance[row] + layer / 2;
    part.value += Vec3{way < straight * (1 + 2e-7) ? straight : way, 1, 0};
  };
  const Vec3 sums = ex.template reduce<Total<Vec3>>(set.rows, addVoxel).value;
  return sums.x / sums.y;
}

/// `set` has every voxel with an open facet. The front takes those whose centre lies at most a little way in the wall,
/// which makes up for its detours round the voxels' corners. It takes them all if a neck is too narrow for that.
template <class Ex>
InletDistances<Ex> distancesAmongSpheres(Ex& ex, const VoxelSetView& set, const Grid& grid, int axis,
                                         const float* clearance, double probe) {
  const auto least = static_cast<float>(probe - 0.3 * grid.voxelSize());
  VoxelSet<Ex> wide =
      selectRows(ex, set, MEANDER_LAMBDA(int row)->bool { return clearance[set.voxelOf[row]] >= least; });
  InletDistances<Ex> distances = distancesFromInlet(ex, wide.view(), grid, axis);
  distances.ownSet = std::move(wide);
  if (std::isfinite(meanDistanceToOutlet(ex, distances, grid, axis))) return distances;
  return distancesFromInlet(ex, set, grid, axis);
}

}  // namespace meander::kernels
