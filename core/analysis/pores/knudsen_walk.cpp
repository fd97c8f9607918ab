#include "core/analysis/pores/knudsen_walk.hpp"

#include <algorithm>
#include <optional>

namespace meander {
namespace {

using Outcome = WalkResult::Outcome;

constexpr std::string_view kWalkStage = "Following the walkers";
constexpr int kMostWalkers = 32768;
constexpr double kWantedWalkError = 0.01;
/// In mean flights. The slope is taken from 4 to 8 legs; in a tube it then lacks about 1% and 0.25%.
constexpr double kShortestLeg = 16;
constexpr double kAmpleLeg = 64;

/// A first look around, from a few walkers.
struct FirstLook {
  bool seesWalls = false;
  double median = 0;  ///< Of the distance to a wall, from a random place in a random direction.
  double chord = 0;   ///< The mean chord, roughly.
  double workPerRay = 0;
  double workPerLength = 0;
};

double diagonalOf(const Cell& cell) {
  return std::hypot(norm(cell.vectors.x), norm(cell.vectors.y), norm(cell.vectors.z));
}

std::optional<FirstLook> lookAround(Walkers& walkers, const WalkRequest& request, const std::stop_token& stop) {
  constexpr int kRays = 1024;
  if (walkers.run(op::StartWalkers{request.seed, kRays}, stop) > kRays / 2) return std::nullopt;
  const double limit = 64 * diagonalOf(request.grid.cell);
  FirstLook look;
  std::vector<double> lengths;
  double flown = 0;
  for (const op::Ray& ray : walkers.run(op::CastRays{limit, kRays}, stop)) {
    if (std::isnan(ray.length)) continue;
    lengths.push_back(std::min(ray.length, limit));
    flown += lengths.back();
    look.workPerRay += ray.work;
  }
  std::ranges::sort(lengths);
  look.seesWalls = lengths.front() < limit;
  look.median = lengths[lengths.size() / 2];
  // A share x / ℓ of the rays is shorter than x, for small x.
  look.chord = 10 * lengths[lengths.size() / 10];
  look.workPerLength = look.workPerRay / flown;
  look.workPerRay /= static_cast<double>(lengths.size());
  return look;
}

/// Flights that last from time a to b add ⟨cos² θ · (min(r, b) − a)⟩ to D, where r is the distance to the wall.
struct LongFlights {
  double whole = 0;
  double earlier = 0;  ///< From the start to 4 times that.
  double later = 0;    ///< From there to 16 times the start.
  int laterRays = 0;
};

LongFlights sumLongFlights(std::span<const op::Ray> rays, double start) {
  LongFlights sums;
  for (const op::Ray& ray : rays) {
    if (std::isnan(ray.length)) continue;
    const auto between = [&](double a, double b) {
      return ray.cosine * ray.cosine * (std::clamp(ray.length, a, b) - a);
    };
    sums.whole += between(0, 16 * start);
    sums.earlier += between(start, 4 * start);
    sums.later += between(4 * start, 16 * start);
    sums.laterRays += ray.length > 4 * start ? 1 : 0;
  }
  return sums;
}

/// From one fourfold range of times to the next, what flights add to D falls to a quarter along a straight channel.
/// Along an open plane it stays the same, so that D grows as ln t. Under 1% a range, that growth is ignored.
bool hasOpenPlane(Walkers& walkers, const WalkRequest& request, const FirstLook& look, const std::stop_token& stop) {
  const double start = std::max(64 * look.median, diagonalOf(request.grid.cell));
  const auto cast = [&](int count) {
    return sumLongFlights(walkers.run(op::CastRays{16 * start, count}, stop), start);
  };
  const int count = static_cast<int>(std::clamp(request.budget.most / 16 / look.workPerRay, 1024.0, 262144.0));
  LongFlights sums = cast(count);
  const bool isInDoubt = sums.laterRays < 200 && sums.earlier + sums.later > 0.015 * sums.whole;
  if (isInDoubt) sums = cast(8 * count);
  return sums.laterRays >= 24 && sums.later > 0.55 * sums.earlier && sums.later > 0.01 * sums.whole;
}

/// Doubles the legs until the slope has settled, and adds legs until it is precise.
class Walk {
 public:
  Walk(Walkers& walkers, const WalkRequest& request, const FirstLook& look, double meanFreePath, double leg,
       const Progress& progress)
      : walkers_(walkers),
        request_(request),
        look_(look),
        meanFreePath_(meanFreePath),
        progress_(progress),
        record_(moveFirst(leg), leg, thickness(), request.which.boundary == Boundary::Electrodes) {}

  double leg() const { return record_.leg(); }

  WalkResult finish() {
    walkTo(WalkRecord::kFewestLegs);
    while (true) {
      const WalkEstimate estimate = record_.estimate(meanFreePath_);
      const bool isTooShort = needsLongerLegs(estimate);
      if (isTooShort ? lengthenAtAnyCost() : gainsByLongerLegs(estimate) && lengthenIfAmple()) continue;
      if (estimate.error() > kWantedWalkError && addLegs()) continue;
      return {isTooShort ? Outcome::Unsettled : Outcome::Settled, estimate, meanFreePath_};
    }
  }

 private:
  /// Over which the sample changes along the axis.
  double thickness() const {
    const int axis = request_.which.axis;
    return request_.grid.counts[axis] > 1 ? request_.grid.cell.thickness(axis) : 0;
  }
  double workLeft() const { return request_.budget.most - record_.work(); }

  std::vector<op::WalkerReport> move(double time, int count) {
    return walkers_.run(op::MoveWalkers{time, meanFreePath_, count}, progress_.stop);
  }

  /// Of as many walkers as the budget can take through their first legs.
  std::vector<op::WalkerReport> moveFirst(double leg) {
    const double workEach = WalkRecord::kFewestLegs * leg * (look_.workPerLength + 3 / meanFreePath_);
    int count = kMostWalkers;
    while (count > request_.budget.fewestWalkers && count * workEach > request_.budget.most / 4) count /= 2;
    return move(0, count);
  }

  void walkTo(int legs) {
    while (record_.legs() < legs) {
      progress_.report(kWalkStage, std::min(1.0, record_.work() / request_.budget.most));
      record_.addLeg(move(record_.leg(), record_.walkers()));
    }
  }

  /// Once walkers have spread this far, the slowest transient of the cell has faded.
  double reachOfCell() const { return thickness() * (request_.which.boundary == Boundary::Periodic ? 0.4 : 0.8); }

  bool needsLongerLegs(const WalkEstimate& estimate) const {
    // Walkers that have yet to pass from pore to pore show a plateau too. The more they collide in the gas, the better
    // the solved potential makes up for that.
    const double pores = 2 * look_.median * (1 + 3 * estimate.flight * estimate.wallRate);
    return leg() < kShortestLeg * estimate.flight ||
           (look_.seesWalls && estimate.reach < std::min(pores, reachOfCell() / 2)) ||
           std::abs(estimate.drift) > std::max(2.5 * estimate.driftError, kWantedWalkError / 2) ||
           estimate.layering > std::max(estimate.scatter, kWantedWalkError) / 2;
  }

  bool gainsByLongerLegs(const WalkEstimate& estimate) const {
    return leg() < kAmpleLeg * estimate.flight || (look_.seesWalls && estimate.reach < reachOfCell()) ||
           std::abs(estimate.drift) > std::max(1.5 * estimate.driftError, kWantedWalkError / 2);
  }

  double workToLengthen() const {
    return 2 * record_.workPerLeg() * std::max(0, WalkRecord::kFewestLegs - record_.legs() / 2);
  }

  void lengthen() {
    record_.doubleLeg();
    walkTo(WalkRecord::kFewestLegs);
  }

  bool lengthenIfAmple() {
    if (record_.work() + workToLengthen() > request_.budget.ample) return false;
    lengthen();
    return true;
  }

  /// No doubling takes much of the budget while there are walkers to spare, since more may have to follow.
  bool lengthenAtAnyCost() {
    int count = record_.walkers();
    double work = workToLengthen();
    while (count > request_.budget.fewestWalkers && work > std::min(request_.budget.most / 6, workLeft() / 2)) {
      count /= 2;
      work /= 2;
    }
    // Walkers are not given up for a last doubling that leaves no means to make up for them.
    if (work > workLeft() || (count < record_.walkers() / 2 && work > workLeft() / 8)) return false;
    record_.keepWalkers(count);
    lengthen();
    return true;
  }

  bool addLegs() {
    constexpr int kMostMarks = 1 << 23;
    const auto legsThatFit = kMostMarks / record_.walkers() - record_.legs();
    const double affordable = std::min<double>(workLeft() / record_.workPerLeg(), legsThatFit);
    const int more = static_cast<int>(std::min(affordable, record_.legs() / 2.0));
    if (more > 0) walkTo(record_.legs() + more);
    return more > 0;
  }

  Walkers& walkers_;
  const WalkRequest& request_;
  FirstLook look_;
  double meanFreePath_;
  const Progress& progress_;
  WalkRecord record_;
};

}  // namespace

WalkBudget WalkBudget::of(std::string_view backend) {
  // Fewer walkers would leave a GPU idle, and save no time.
  if (backend == "cuda") return {2e11, 1e10, kMostWalkers};
  return {7e8, 2e8, 512};
}

Walkers::~Walkers() {
  try {
    problem_.run(op::EndWalk{});
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the memory then goes with the problem.
  }
}

WalkResult walkPores(PoreProblem& problem, const WalkRequest& request, const Progress& progress) {
  progress.report(kWalkStage, 0);
  Walkers walkers(problem);
  const std::optional<FirstLook> look = lookAround(walkers, request, progress.stop);
  if (!look) return {Outcome::NoPlace};
  if (!look->seesWalls && std::isinf(request.meanFreePath)) return {Outcome::NoWalls};
  // The work grows as the inverse square of the mean free path. Without walls, any gives the same tortuosity.
  const double shortest = std::max(request.finestPath, std::min(look->chord, diagonalOf(request.grid.cell)) / 32);
  const double meanFreePath = look->seesWalls ? std::max(request.meanFreePath, shortest) : request.grid.voxelSize();
  const auto isTooLong = [&](double leg) {
    const double leastWork = request.budget.fewestWalkers * WalkRecord::kFewestLegs * leg * look->workPerLength;
    return leastWork > 2 * request.budget.most;
  };
  double leg = 1.2 * kShortestLeg / (1 / look->chord + 1 / meanFreePath);
  if (isTooLong(leg)) return {Outcome::FewWalls};

  walkers.run(op::StartWalkers{request.seed, kMostWalkers}, progress.stop);
  if (look->seesWalls && meanFreePath > 64 * look->median && hasOpenPlane(walkers, request, *look, progress.stop)) {
    // Only the gas ends the longest flights, so a leg has to outlast those.
    leg = std::max(leg, meanFreePath);
    if (isTooLong(leg)) return {Outcome::Diverges};
  }
  return Walk(walkers, request, *look, meanFreePath, leg, progress).finish();
}

}  // namespace meander
