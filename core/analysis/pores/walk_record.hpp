#pragma once

#include <span>

#include "core/kernels/knudsen/walk_operations.hpp"

namespace meander {

/// What a walk shows so far, at speed 1. `scatter`, `drift` and `layering` are shares of the result.
struct WalkEstimate {
  double diffusivity = 0;  ///< Half the slope of the mean squared displacement, from 4 to 8 legs.
  double wallRate = 0;     ///< Hits per length flown: 1 over the mean chord.
  double flight = 0;       ///< The mean length between hits or collisions.
  double reach = 0;        ///< √(2 D t) after 4 legs.
  double scatter = 0;      ///< The standard error of `flight` over `diffusivity`, from the walkers' differences.
  /// The slope from 1 to 2 legs less that from 2 to 4, and its standard error. A transient that fades as 1/t or 1/√t
  /// leaves 0.5 or 1.7 times as much in the diffusivity.
  double drift = 0, driftError = 0;
  /// How much layers thicker than `reach` would lower the diffusivity, once walkers had crossed them.
  double layering = 0;

  double error() const { return std::sqrt(scatter * scatter + drift * drift + layering * layering); }
};

/// The walkers' coordinates at equal steps of time, which are called legs.
class WalkRecord {
 public:
  /// An estimate takes this many.
  static constexpr int kFewestLegs = 16;

  /// The coordinate runs through cells of that thickness, every second of which is a mirror image if `isMirrored`.
  WalkRecord(std::span<const op::WalkerReport> start, double leg, double thickness, bool isMirrored);

  int walkers() const { return static_cast<int>(marks_.back().size()); }
  int legs() const { return static_cast<int>(marks_.size()) - 1; }
  double leg() const { return leg_; }
  /// Of all walkers that there have been, and of those that are left, per leg.
  double work() const { return work_; }
  double workPerLeg() const;

  void addLeg(std::span<const op::WalkerReport> reports);
  /// Joins the legs in pairs.
  void doubleLeg();
  void keepWalkers(int count);

  WalkEstimate estimate(double meanFreePath) const;

 private:
  double layering(double reach) const;

  std::vector<std::vector<double>> marks_;  ///< Per time, per walker.
  std::vector<op::WalkerReport> latest_;
  double leg_;
  double thickness_;
  bool isMirrored_;
  double time_ = 0;
  double work_ = 0;
};

}  // namespace meander
