#pragma once

#include <functional>
#include <numbers>

#include "core/analysis/pores/pore_tables.hpp"
#include "tests/validation/harness.hpp"

namespace meander::test {

inline constexpr double kPi = std::numbers::pi;
inline constexpr Triple<bool> kAllPeriodic{true, true, true};

inline void forVoxels(const Shift& counts, const std::function<void(const Shift&)>& visit) {
  for (int k = 0; k < counts.x * counts.y * counts.z; ++k)
    visit({k % counts.x, k / counts.x % counts.y, k / counts.x / counts.y});
}

/// Voxels of edge 1, not periodic.
inline Frame imageOf(const Shift& counts, const std::function<bool(const Shift&)>& isOpen) {
  Volume volume{counts};
  forVoxels(counts, [&](const Shift& voxel) { volume.open.push_back(isOpen(voxel) ? 1 : 0); });
  return {.file = "made.npy",
          .cell = boxCell(tripleCast<double>(counts), {}),
          .volume = std::make_shared<const Volume>(std::move(volume))};
}

/// Every atom has that radius.
inline Settings aroundSpheres(double radius, double voxel, double probe = 0) {
  return {.phase = Phase::Pores, .pores = {.probe = probe, .voxel = voxel, .radius = radius}};
}

inline std::shared_ptr<const PoreSolution> solvePores(const Frame& frame, const Settings& settings, Case which) {
  return Pipeline(backend()).solvePores(shared(frame), settings, which);
}

inline Table poreSizes(const Frame& frame, const Settings& settings = {}) {
  Pipeline pipeline(backend());
  return poreSizeTable(pipeline.poreGrids(shared(frame), settings));
}

inline Row poreRow(const Frame& frame, const Settings& settings = {}, Case which = {0, Boundary::Electrodes}) {
  return solvePores(frame, settings, which)->row();
}

/// Test rows of a lattice, the share that its spheres fill, and the conductivity by Rayleigh's multipole method.
inline void addSphereArrays() {
  QTest::addColumn<double>("fraction");
  QTest::addColumn<double>("expected");
  QTest::newRow("sc 0.3") << 0.3 << 0.60566;
  QTest::newRow("bcc 0.3") << 0.3 << 0.60827;
  QTest::newRow("fcc 0.3") << 0.3 << 0.60839;
  QTest::newRow("sc 0.5") << 0.5 << 0.37373;
  QTest::newRow("bcc 0.5") << 0.5 << 0.39576;
  QTest::newRow("fcc 0.5") << 0.5 << 0.39654;
}

/// Of equal spheres on the frame's atoms that fill that share of its cell.
inline double radiusThatFills(const Frame& frame, double fraction) {
  const double sphereVolume = fraction * frame.cell->volume() / static_cast<double>(frame.atomCount());
  return std::cbrt(sphereVolume * 3 / 4 / kPi);
}

/// Of a file in tests/data/pores.
inline std::shared_ptr<Trajectory> poreFile(const std::string& name) {
  return openTrajectory(sourcePath("tests/data/pores") / name);
}

}  // namespace meander::test
