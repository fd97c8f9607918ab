#include "core/analysis/pores/pore_tables.hpp"
#include "tests/validation/pore_harness.hpp"

namespace meander::test {

class PoreShapesTest : public QObject {
  Q_OBJECT

  /// A straight channel along x that cuts each plane of x in a disc, so the shortest way is a line from the inlet's
  /// rim. Returns the computed `tau_geodesic` over the exact one.
  static double geodesicRatio(double slopeY, double slopeZ, const Vec3& spacing, bool flat = false) {
    constexpr double kLength = 36;
    constexpr double kRadius = 5;
    const Vec3 start{0, kRadius + 1.2, flat ? spacing.z / 2 : kRadius + 1.4};
    const Vec3 end = start + Vec3{1, slopeY, slopeZ} * kLength;
    const auto voxels = [&](int k) { return static_cast<int>(std::round((end[k] + start[k]) / spacing[k])); };
    const Shift counts{voxels(0), voxels(1), voxels(2)};
    double sum = 0;
    int outlets = 0;
    const Frame frame = imageOf(counts, [&](const Shift& v) {
      const Vec3 point{(v.x + 0.5) * spacing.x, (v.y + 0.5) * spacing.y, (v.z + 0.5) * spacing.z};
      if (norm(point - start - Vec3{1, slopeY, slopeZ} * point.x) > kRadius) return false;
      if (v.x + 1 < counts.x) return true;
      sum += std::hypot(kLength, std::max(0.0, std::hypot(point.y - start.y, point.z - start.z) - kRadius));
      ++outlets;
      return true;
    });
    return *poreRow(frame, {.pores = {.spacing = spacing}}).tauGeodesic / (sum / outlets / kLength);
  }

  static double shareWithin(const Table& sizes, double low, double high) {
    double share = 0;
    for (std::size_t bin = 0; bin < sizes.rowCount(); ++bin) {
      const double diameter = realsOf(sizes, "diameter")[bin];
      share += diameter >= low && diameter <= high ? realsOf(sizes, "fraction")[bin] : 0;
    }
    return share;
  }

 private slots:
  void geodesicsAreFreeOfTheGridsDirections() {
    double worst = 0;
    const auto measure = [&](double ratio) { worst = std::max(worst, std::abs(ratio - 1)); };
    for (int degrees = 0; degrees <= 60; degrees += 5)
      measure(geodesicRatio(std::tan(degrees * kPi / 180), 0, {0.5, 0.5, 0.5}, true));
    for (const auto& [y, z] :
         {std::pair{0.2, 0.1}, {0.41, 0.0}, {0.41, 0.32}, {0.6, 0.25}, {1.0, 0.5}, {1.0, 1.0}, {1.5, 0.7}})
      measure(geodesicRatio(y, z, {1, 1, 1}));
    measure(geodesicRatio(0.5, 0.4, {0.5, 1, 0.7}));
    measure(geodesicRatio(0.5, 0.4, {1.5, 0.5, 1}));
    qInfo("The greatest bias is %.2f%%.", 100 * worst);
    QCOMPARE_LT(worst, 0.03);
  }

  void aCubicArrayHasItsAnalyticDiametersAndArea() {
    for (const double probe : {0.0, 0.08}) {
      const Row row = poreRow(crystal(Crystal::Sc, {1, 1, 1}, 1), aroundSpheres(0.35, 1.0 / 37, probe), kPeriodicX);
      QCOMPARE_CLOSE(*row.largestCavityDiameter, std::sqrt(3.0) - 0.7, 1e-5);
      QCOMPARE_CLOSE(*row.poreLimitingDiameter, std::sqrt(2.0) - 0.7, 1e-5);
      QCOMPARE_CLOSE(*row.measure("surface_area"), 4 * kPi * std::pow(0.35 + probe, 2), 0.01);
      QCOMPARE_CLOSE(*row.porosity, 1 - 4 * kPi / 3 * std::pow(0.35 + probe, 3), 0.005);
    }
  }

  void creasesAndCrevicesKeepTheirArea() {
    for (const double radius : {0.5, 0.6}) {
      const Row row = poreRow(crystal(Crystal::Sc, {1, 1, 1}, 1), aroundSpheres(radius, 1.0 / 19), kPeriodicX);
      QCOMPARE_CLOSE(*row.measure("surface_area"), 4 * kPi * radius * radius - 6 * 2 * kPi * radius * (radius - 0.5),
                     0.005);
    }
    const Frame twins = frameOf(boxCell({3, 3, 3}, {}), {{1.5, 1.5, 0}, {1.5, 1.5, 0}});
    QCOMPARE_CLOSE(*poreRow(twins, aroundSpheres(1, 0.2)).measure("surface_area"), 2 * kPi, 0.005);
  }

  void aSealedCageAddsNoArea() {
    // Eight balls seal the middle of their cube, so filling it changes nothing.
    std::vector<Vec3> corners;
    forVoxels({2, 2, 2},
              [&](const Shift& corner) { corners.push_back(tripleCast<double>(corner) * 2 + Vec3{2, 2, 2}); });
    Frame cage = frameOf(boxCell({6, 6, 6}), corners);
    cage.radii.assign(8, 1.46);
    const Settings settings{.phase = Phase::Pores, .pores = {.probe = 0, .voxel = 0.15}};
    const Row empty = poreRow(cage, settings, kPeriodicX);
    QCOMPARE_LT(*empty.connectedFraction, 1.0);
    corners.push_back({3, 3, 3});
    Frame filled = frameOf(*cage.cell, corners);
    filled.radii = cage.radii;
    filled.radii.push_back(1);
    QCOMPARE_CLOSE(*empty.measure("surface_area"), *poreRow(filled, settings, kPeriodicX).measure("surface_area"),
                   0.005);
  }

  void discsHaveTheirPerimeter() {
    const Row row = poreRow(crystal(Crystal::Sc, {4, 3, 1}, 1), aroundSpheres(0.4, 0.05));
    QCOMPARE(row.voxelCounts->z, 1);
    QCOMPARE_CLOSE(*row.measure("surface_area"), 12 * 2 * kPi * 0.4, 0.005);
  }

  void theLimitingDiameterIsWhereTheProbeStops() {
    const Frame frame = frameOf(boxCell({1, 1.5, 1.2}), {{0.1, 0.2, 0.3}});
    const double neck = std::hypot(1.0, 1.2) / 2 - 0.4;
    QCOMPARE_LT(std::abs(*poreRow(frame, aroundSpheres(0.4, 0.04), kPeriodicY).poreLimitingDiameter - 2 * neck),
                0.04 / 10);
    QVERIFY(*poreRow(frame, aroundSpheres(0.4, 0.04, neck - 0.04), kPeriodicY).connected);
    QVERIFY(!*poreRow(frame, aroundSpheres(0.4, 0.04, neck + 0.005), kPeriodicY).connected);
  }

  void aNeckIsFoundBetweenSlicesThatLieFarApart() {
    const Frame frame = imageOf({4, 5, 2}, [](const Shift& v) { return v.y == 2; });
    QCOMPARE_CLOSE(*poreRow(frame, {.pores = {.spacing = Vec3{1, 1, 500}}}).poreLimitingDiameter, 1, 1e-6);
  }

  void anImagesWallIsMeasuredWithoutItsStaircase() {
    const auto outsideBall = [](const Shift& v) { return norm(tripleCast<double>(v) - Vec3{15.2, 15.6, 15.9}) > 11; };
    QCOMPARE_CLOSE(*poreRow(imageOf({32, 32, 32}, outsideBall), {.pores = {.voxel = 2}}).measure("surface_area"),
                   4 * kPi * 22 * 22, 0.02);
  }

  void slitsHaveTheirWidthsAsPoreSizes() {
    // Along z, in voxels of 0.5: slits of 10 and 30 between walls of 2.
    const Frame frame =
        imageOf({8, 9, 46}, [](const Shift& v) { return (v.z >= 2 && v.z < 12) || (v.z >= 14 && v.z < 44); });
    const auto solution = solvePores(frame, {.pores = {.spacing = Vec3{0.4, 0.3, 0.5}}}, {0, Boundary::Electrodes});
    QCOMPARE_CLOSE(*solution->row().largestCavityDiameter, 15, 1e-6);
    QCOMPARE_CLOSE(*solution->row().poreLimitingDiameter, 15, 1e-6);
    QCOMPARE_CLOSE(*solution->row().measure("surface_area"), 4 * 3.2 * 2.7, 1e-6);
    const Table sizes = poreSizes(frame, {.pores = {.spacing = Vec3{0.4, 0.3, 0.5}}});
    QCOMPARE_CLOSE(shareWithin(sizes, 4.4, 5.1), 0.25, 0.01);
    QCOMPARE_CLOSE(shareWithin(sizes, 14.4, 15.1), 0.75, 0.01);
    QCOMPARE_CLOSE(realsOf(sizes, "cumulative").back(), 1, 1e-12);
  }

  void aBallShapedCavityHasOneSize() {
    const auto insideBall = [](const Shift& v) { return norm(tripleCast<double>(v) - Vec3{20, 20, 20}) <= 18; };
    const Table sizes = poreSizes(imageOf({41, 41, 41}, insideBall));
    // The closed voxels' corners reach up to half a diagonal into the ball.
    const double inner = 18 - std::sqrt(3.0) / 2;
    QCOMPARE_GT(shareWithin(sizes, 2 * inner - 0.5, 36), std::pow(inner / 18, 3));
  }

  /// Zeo++ 0.4.7 gave these for the same structure and radius. Its limiting diameter is the greatest of any axis.
  void mfiHasTheDiametersThatZeoFinds() {
    const auto frame = openTrajectory(sourcePath("tests/data/pores/mfi.cif"))->read(0);
    QCOMPARE(frame->atomCount(), std::size_t{288});
    const Row row = poreRow(*frame, aroundSpheres(1.35, 0.3, 1.3), kPeriodicX);
    QVERIFY(std::abs(*row.largestCavityDiameter - 6.728) < 0.01);
    QVERIFY(std::abs(*row.poreLimitingDiameter - 5.215) < 0.01);
  }
};

MEANDER_SUITE(PoreShapesTest);

}  // namespace meander::test

#include "pore_shapes_test.moc"
