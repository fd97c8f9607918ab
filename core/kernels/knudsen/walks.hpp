#pragma once

#include "core/kernels/base/arguments.hpp"
#include "core/kernels/base/reductions.hpp"
#include "core/kernels/knudsen/connected_pores.hpp"
#include "core/kernels/knudsen/walk_operations.hpp"
#include "core/kernels/knudsen/walker.hpp"

/// The kernels behind walk_operations.hpp, for either kind of walls. A walker's way depends on the seed and its number
/// alone. One that found no place has a `travel` of NaN.
namespace meander::kernels::knudsen {

/// In the tiling's unit.
inline float scaledPath(double meanFreePath, const Tiling& tiling) {
  const double scaled = meanFreePath / tiling.unit;
  return scaled < 1e30 ? static_cast<float>(scaled) : kEndless;
}

/// Lets a copy of the walker fly until the walls can tell. In a tiny pocket they never can.
template <class Walls>
MEANDER_KERNEL Verdict scoutPore(const Walls& walls, Walker scout) {
  constexpr int kMostSteps = 2000;
  for (int step = 0; step < kMostSteps; ++step) {
    const Verdict verdict = walls.verdict(scout);
    if (verdict != Verdict::Unknown) return verdict;
    takeStep(walls, scout, 0.25F, kEndless);
  }
  return Verdict::Unknown;
}

template <class Walls>
struct MayHoldPore {
  Walls walls;

  MEANDER_KERNEL bool operator()(VoxelIndex tile) const { return walls.mayHoldPore(tile); }
};

/// Even places and even directions are the walk's own steady state, so it needs no time to settle.
template <class Ex, class Walls>
Buffer<Ex, Walker> placeWalkers(Ex& ex, const Walls& walls, const ConnectedPores& pores, double thickness,
                                const op::StartWalkers& start) {
  constexpr int kMostTrials = 20'000;
  constexpr int kMostPockets = 8;
  const VoxelSet<Ex> candidates = selectVoxels(ex, walls.tiling.shape, MayHoldPore<Walls>{walls});
  const VoxelSetView tiles = candidates.view();
  require(tiles.rows > 0, "there are no pores to walk in");
  const auto seed = static_cast<Word>(start.seed);
  Buffer<Ex, Walker> walkers(ex, start.count);
  Walker* placed = walkers.data();
  ex.forEach(
      start.count, MEANDER_LAMBDA(int number) {
        const Tiling& tiling = walls.tiling;
        Random random = Random::stream(seed, number);
        Walker walker{};
        walker.sense = 1;
        bool found = false;
        for (int trial = 0, pockets = 0; trial < kMostTrials && pockets < kMostPockets && !found; ++trial) {
          walker.tile = tiling.shape.voxelAt(tiles.voxelOf[random.below(tiles.rows)]);
          for (int k = 0; k < 3; ++k) walker.place[k] = tiling.gradients[k] == Float3{} ? 0.5F : random.share();
          if (!walls.isInPore(walker) || pores.nearest(pores.voxelAt(tiling.fractionsOf(walker))) < 0) continue;
          tiling.turn(walker, random.direction());
          walker.toCollision = random.exponential();
          walker.random = {random.bits()};
          walker.refuge = {walker.tile, walker.place, 1, 0};
          const Verdict verdict = scoutPore(walls, walker);
          found = verdict == Verdict::Connected;
          pockets += verdict == Verdict::Unknown ? 1 : 0;
        }
        // The scout's way decided that the walker is kept, so the walker must not repeat it.
        tiling.turn(walker, random.direction());
        walker.random = random;
        walker.travel = found ? tiling.fractionsOf(walker)[tiling.axis] * thickness / tiling.unit : kNoValue;
        walker.refuge.travel = walker.travel;
        placed[number] = walker;
      });
  return walkers;
}

template <class Ex>
std::int64_t countUnplaced(Ex& ex, const Buffer<Ex, Walker>& walkers) {
  const Walker* walker = walkers.data();
  const auto add = MEANDER_LAMBDA(int k, Count& part) { part.value += std::isnan(walker[k].travel) ? 1 : 0; };
  return ex.template reduce<Count>(static_cast<int>(walkers.size()), add).value;
}

/// In launches of bounded length, so that a stop is soon heard.
template <class Ex, class Walls>
void moveWalkers(Ex& ex, const Walls& walls, Walker* walkers, const op::MoveWalkers& move) {
  constexpr int kStepsPerLaunch = 4096;
  // A walker is left behind once it has taken this many times the mean work.
  constexpr double kLongestLag = 1000;
  const float meanFreePath = scaledPath(move.meanFreePath, walls.tiling);
  const Buffer<Ex, double> times = filled(ex, move.count, move.time / walls.tiling.unit);
  double* timeLeft = times.data();
  const auto fly = MEANDER_LAMBDA(int k) {
    double left = timeLeft[k];
    if (left <= 0) return;
    Walker walker = walkers[k];
    if (std::isnan(walker.travel)) left = 0;
    for (int step = 0; step < kStepsPerLaunch && left > 0; ++step) {
      const auto most = static_cast<float>(left);
      const float length = takeStep(walls, walker, most, meanFreePath).length;
      left = length < most ? left - length : 0;
    }
    walkers[k] = walker;
    timeLeft[k] = left;
  };
  const auto countFlying = MEANDER_LAMBDA(int k, Count& part) { part.value += timeLeft[k] > 0 ? 1 : 0; };
  double meanLaunches = 0;
  std::int64_t flying = move.count;
  for (int launches = 0; flying > 0 && launches <= kLongestLag * meanLaunches; ++launches) {
    meanLaunches += static_cast<double>(flying) / move.count;
    ex.forEach(move.count, fly);
    flying = ex.template reduce<Count>(move.count, countFlying).value;
  }
}

template <class Ex>
Buffer<Ex, op::WalkerReport> reportWalkers(Ex& ex, const Tiling& tiling, const ConnectedPores& pores, double thickness,
                                           const Walker* walkers, int count) {
  Buffer<Ex, op::WalkerReport> reports(ex, count);
  op::WalkerReport* report = reports.data();
  ex.forEach(
      count, MEANDER_LAMBDA(int k) {
        const Walker& walker = walkers[k];
        const double shift = walker.sense * thickness * pores.shiftAt(tiling.fractionsOf(walker));
        report[k] = {walker.travel * tiling.unit + shift, walker.wallHits, walker.work};
      });
  return reports;
}

template <class Ex, class Walls>
Buffer<Ex, op::Ray> castRays(Ex& ex, const Walls& walls, const Buffer<Ex, Walker>& walkers, const op::CastRays& cast) {
  constexpr int kMostSteps = 1 << 20;
  const Walker* origins = walkers.data();
  const auto originCount = static_cast<int>(walkers.size());
  const double limit = cast.limit / walls.tiling.unit;
  Buffer<Ex, op::Ray> rays(ex, cast.count);
  op::Ray* ray = rays.data();
  ex.forEach(
      cast.count, MEANDER_LAMBDA(int k) {
        Walker walker = origins[k % originCount];
        ray[k] = {kNoValue, 0, 0};
        if (std::isnan(walker.travel)) return;
        walker.random = Random::stream(walker.random.state, k);
        walker.wallHits = walker.work = 0;
        walls.tiling.turn(walker, walker.random.direction());
        const float cosine = dot(walker.direction, walls.tiling.normal);
        double length = 0;
        for (int step = 0; step < kMostSteps && walker.wallHits == 0 && length < limit; ++step)
          length += takeStep(walls, walker, static_cast<float>(limit), kEndless).length;
        const bool hits = walker.wallHits > 0 && length < limit;
        ray[k] = {hits ? length * walls.tiling.unit : kInfinity, cosine, static_cast<std::int32_t>(walker.work)};
      });
  return rays;
}

template <class Ex, class Walls>
Buffer<Ex, op::TracePoint> traceWalkers(Ex& ex, const Walls& walls, const Buffer<Ex, Walker>& walkers,
                                        const op::TraceWalkers& trace) {
  using Kind = op::TracePoint::Kind;
  constexpr int kMostSteps = 1 << 16;
  const Walker* origins = walkers.data();
  const float meanFreePath = scaledPath(trace.meanFreePath, walls.tiling);
  Buffer<Ex, op::TracePoint> all(ex, walkers.size() * trace.points);
  op::TracePoint* points = all.data();
  ex.forEach(
      static_cast<int>(walkers.size()), MEANDER_LAMBDA(int k) {
        const Tiling& tiling = walls.tiling;
        op::TracePoint* point = points + static_cast<std::size_t>(k) * trace.points;
        for (int i = 0; i < trace.points; ++i) point[i] = {{}, 0, Kind::Unused};
        Walker walker = origins[k];
        if (std::isnan(walker.travel)) return;
        point[0] = {tiling.fractionsOf(walker), 0, Kind::Begins};
        double flown = 0;
        int used = 1;
        int flights = 0;
        for (int steps = 0; steps < kMostSteps && flights < trace.flights && used + 2 <= trace.points; ++steps) {
          Walker before = walker;
          const Step step = takeStep(walls, walker, 1e6F, meanFreePath);
          flown += step.length * tiling.unit;
          if (step.event == Event::None) continue;
          before.place += before.rate * step.length;
          point[used++] = {tiling.fractionsOf(before), flown, Kind::Continues};
          if (step.event == Event::Wrap) point[used++] = {tiling.fractionsOf(walker), flown, Kind::Begins};
          flights += step.event == Event::Wall || step.event == Event::Collision ? 1 : 0;
        }
      });
  return all;
}

}  // namespace meander::kernels::knudsen
