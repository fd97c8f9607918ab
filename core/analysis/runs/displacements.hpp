#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "core/model/cell.hpp"
#include "core/model/table.hpp"

namespace meander {

/// The slope of the mean squared displacement along one axis, over 2.
struct Diffusivity {
  double value = 0;
  double error = 0;
  std::array<double, 2> times{};  ///< The lags between which it was taken.
};

/// The mean squared displacement of some atoms along the normals of the cell's faces, against the lag.
struct Displacements {
  /// lag, time, msd_x, msd_y, msd_z, msd, origins and time_unit. The last line is from the first frame to the last.
  Table table;
  Vec3 firstToLast{};
  double reach = 0;  ///< The root of the greatest mean squared displacement.
  Triple<std::optional<Diffusivity>> diffusivities;
  std::string timeUnit;
  bool isUnwrapped = true;  ///< False if atoms may have crossed the cell unnoticed.
};

/// Averages squared displacements over atoms and time origins. Longer lags are fewer, four to an octave, and take
/// sparser origins, so that only about four frames an octave are kept (a multiple-τ correlator).
class DisplacementAverage {
 public:
  /// `frames` is about how many will come.
  DisplacementAverage(const Cell& cell, std::size_t frames);

  /// Displacements since the first frame, which has tick 0. A frame without a tick counts only if it is the last.
  void add(std::optional<std::int64_t> tick, std::vector<Vec3> displacements);

  Displacements result(double elapsedTicks, double tickLength, const std::string& timeUnit) const;

 private:
  /// Nearly independent parts of the atoms and of the run, whose scatter gives the errors.
  static constexpr std::size_t kGroups = 16;

  struct Squares {
    Vec3 alongAxes{};
    double whole = 0;
    double count = 0;
  };
  struct Lag {
    std::array<Squares, kGroups> groups;
    std::int64_t origins = 0;

    Squares mean() const;
  };
  struct Snapshot {
    std::int64_t tick;
    std::shared_ptr<const std::vector<Vec3>> displacements;
  };
  struct Slope {
    double value, error;
  };

  void addSquares(const std::vector<Vec3>& from, const std::vector<Vec3>& to, Lag& lag) const;
  std::optional<Slope> slope(int axis, std::int64_t from, std::int64_t to) const;
  std::optional<Diffusivity> diffusivity(int axis, double elapsedTicks, double tickLength) const;

  Triple<Vec3> normals_;
  std::size_t expectedFrames_;
  std::size_t frames_ = 0;
  std::vector<std::deque<Snapshot>> levels_;  ///< Level l has the last frames whose ticks are multiples of 2^l.
  std::map<std::int64_t, Lag> lags_;
  std::shared_ptr<const std::vector<Vec3>> last_;
};

}  // namespace meander
