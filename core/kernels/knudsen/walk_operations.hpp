#pragma once

#include <concepts>
#include <cstdint>
#include <vector>

#include "core/model/vec3.hpp"

/// The operations on a solved problem of pores that move its walkers (see operations.hpp). Walkers fly at speed 1, so a
/// time is a length. An infinite mean free path means no collisions in the gas.
namespace meander::op {

/// Places walkers evenly in the connected pores, in place of earlier ones. Gives how many found no place.
struct StartWalkers {
  static constexpr const char* kName = "start_walkers";
  using Result = std::int64_t;
  std::int64_t seed;
  std::int32_t count;
};

struct WalkerReport {
  /// Along the axis, through the cell's images, and shifted so that the solved potential is linear in it. NaN for a
  /// walker that found no place.
  double coordinate;
  std::int64_t wallHits;  ///< Since the start.
  std::int64_t work;      ///< Since the start, in steps from one tile or voxel to the next.
};

/// Moves the first `count` walkers on.
struct MoveWalkers {
  static constexpr const char* kName = "move_walkers";
  using Result = std::vector<WalkerReport>;
  double time;
  double meanFreePath;
  std::int32_t count;
};

struct Ray {
  double length;  ///< To the first wall; infinite if that is beyond the limit, and NaN if the walker has no place.
  float cosine;   ///< With the axis, at the start.
  std::int32_t work;
};

/// Looks from the walkers, taken in turn, in random directions. It does not move them.
struct CastRays {
  static constexpr const char* kName = "cast_rays";
  using Result = std::vector<Ray>;
  double limit;
  std::int32_t count;
};

struct TracePoint {
  enum class Kind : std::int32_t { Unused, Begins, Continues };

  Vec3 fractions;  ///< Of the cell.
  double flown;
  Kind kind;
};

/// For each walker, room for `points` corners of its next `flights` flights. It does not move them.
struct TraceWalkers {
  static constexpr const char* kName = "trace_walkers";
  using Result = std::vector<TracePoint>;
  double meanFreePath;
  std::int32_t flights;
  std::int32_t points;
};

/// Frees the walkers and their walls.
struct EndWalk {
  static constexpr const char* kName = "end_walk";
  using Result = bool;
};

template <class Op>
concept MovesWalkers = std::same_as<Op, StartWalkers> || std::same_as<Op, MoveWalkers> || std::same_as<Op, CastRays> ||
                       std::same_as<Op, TraceWalkers> || std::same_as<Op, EndWalk>;

}  // namespace meander::op
