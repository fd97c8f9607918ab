#pragma once

#include "core/analysis/pores/knudsen.hpp"
#include "tests/validation/label_harness.hpp"

namespace meander::test {

/// One case, solved on one grid, for walks that are far shorter than the default's.
class WalkedSample {
 public:
  WalkedSample(const Frame& frame, const Settings& settings, Case which, std::shared_ptr<Backend> on = backend())
      : space_(Pipeline(std::move(on)).poreGrids(shared(frame), settings).space(which, {})),
        row_(PoreSolution(space_, which, {}, PoreSolution::Columns::Transport).row()),
        problem_(space_->pose(which)) {
    iterateToEnd(*problem_, which, {});
  }

  Row walk(double work, const MeasureSettings& settings = {}, const Progress& progress = {}) const {
    Row row = row_;
    addKnudsenColumns(*space_, problem_.get(), settings, progress, row, WalkBudget{work, work / 4, 512});
    return row;
  }

 private:
  std::shared_ptr<const PoreSpace> space_;
  Row row_;
  std::unique_ptr<PoreProblem> problem_;
};

inline double columnOf(const Row& row, std::string_view column) { return row.measure(column).value_or(kNoValue); }

/// Of a long duct of a by b, from Smoluchowski's integral over its chords. The mean chord is 2ab / (a + b).
inline double tauOfDuct(double a, double b) {
  const double integral = a * a * b * std::asinh(b / a) + a * b * b * std::asinh(a / b) +
                          (a * a * a + b * b * b - std::pow(a * a + b * b, 1.5)) / 3;
  return (2 * a * b / (a + b) / 3) / (integral / (4 * a * b));
}

/// Along x, in solid.
inline Frame squareDuct(int width) {
  return imageOf({3, width + 6, width + 6},
                 [width](const Shift& v) { return std::min(v.y, v.z) >= 3 && std::max(v.y, v.z) < width + 3; });
}

/// Spheres of radius 1 at random in a periodic cube, which leave that share of it open on average.
inline Frame sphereBed(int spheres, double porosity) {
  const double edge = std::cbrt(spheres * 4 * kPi / 3 / -std::log(porosity));
  Random random(1);
  return gas(random, boxCell({edge, edge, edge}), spheres);
}

}  // namespace meander::test

/// Fails unless the row's `tau_knudsen` is within three of its errors, and a further share `slack`, of `expected`.
#define QCOMPARE_KNUDSEN(row, expected, slack) \
  QCOMPARE_CLOSE(columnOf(row, "tau_knudsen"), expected, (slack) + 3 * columnOf(row, "tau_knudsen_error") / (expected))
