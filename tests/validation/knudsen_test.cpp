#include <tbb/global_control.h>

#include "core/compute/cpu_backend.hpp"
#include "tests/validation/knudsen_harness.hpp"

namespace meander::test {

class KnudsenTest : public QObject {
  Q_OBJECT

  /// Periodic, and at 29.98° to x.
  static Frame slantedTube(double radius, const Vec3& voxel) {
    const Vec3 edges{52, 30, 2 * radius + 6};
    const Shift counts = tripleCast<int>(Vec3{edges.x / voxel.x, edges.y / voxel.y, edges.z / voxel.z});
    Frame frame = imageOf(counts, [&](const Shift& v) {
      const double above = std::remainder((v.y + 0.5) * voxel.y - (v.x + 0.5) * voxel.x * 30 / 52 + 0.13, 30);
      return std::hypot(above * 52 / std::hypot(52, 30), (v.z + 0.5) * voxel.z - edges.z / 2 - 0.21) < radius;
    });
    frame.cell = boxCell(edges);
    return frame;
  }

  /// Spheres that fill 0.3 of a simple cubic lattice, whose bulk tortuosity is Rayleigh's.
  static WalkedSample sphereArray() {
    const Frame frame = crystal(Crystal::Sc, {1, 1, 1}, 1);
    return {frame, aroundSpheres(radiusThatFills(frame, 0.3), 1.0 / 16), kPeriodicX};
  }
  static constexpr double kTauOfArray = 0.7 / 0.60566;

  static Row knudsenRow(const Frame& frame, Case which = kElectrodesX) {
    return poreRow(frame, {.measure = {.knudsen = true}}, which);
  }

 private slots:
  void aSlantedTubeHasItsExactValue() {
    // D along the tube is v d / 3, and cos² 30° of that lies along x.
    const double expected = 1 + 30.0 * 30 / (52 * 52);
    const Row cubes = WalkedSample(slantedTube(4, {1, 1, 1}), {}, kPeriodicX).walk(3e8);
    QCOMPARE_CLOSE(columnOf(cubes, "tau_knudsen"), expected, 0.03);
    QCOMPARE_CLOSE(columnOf(cubes, "mean_chord"), 8, 0.03);
    QCOMPARE_CLOSE(columnOf(cubes, "knudsen_diffusivity"), 8 / 3.0 / expected, 0.05);
    const Row bricks = WalkedSample(slantedTube(8, {1, 2, 1}), {}, kPeriodicX).walk(4e7);
    QCOMPARE_KNUDSEN(bricks, expected, 0);
    QCOMPARE_CLOSE(columnOf(bricks, "mean_chord"), 16, 0.03);
  }

  void creasesTrapNoWalker() {
    // So thin a tube is partly smoothed, which leaves wedges. A walker caught in one would hit walls without end.
    const Row row = WalkedSample(slantedTube(1.6, {1, 1, 1}), {}, kPeriodicX).walk(2e7);
    QCOMPARE_CLOSE(columnOf(row, "mean_chord"), 3.2, 0.25);
  }

  void aDuctAlongTheGridKeepsItsCorners() {
    for (const int width : {1, 2, 3, 6}) {
      const Row row = WalkedSample(squareDuct(width), {}, kElectrodesX).walk(1e7);
      QCOMPARE_CLOSE(columnOf(row, "mean_chord"), width, 0.01);
      QCOMPARE_KNUDSEN(row, tauOfDuct(1, 1), 0);
    }
  }

  void sideFacesAndMasksAreNoWalls() {
    // With its mirror image the duct is 1 by 2. The closed pore beside it has other chords, and must not count.
    const auto label = [](const Shift& v, int floor) {
      const bool isClosedPore = v.x == 1 && v.z == 3;
      return v.y < floor ? kOutside : (v.y == floor && v.z == 1) || isClosedPore ? 1 : 0;
    };
    for (const int floor : {0, 2}) {
      const Frame frame = labelledImage({3, 5, 5}, {0, 1}, [&](const Shift& v) { return label(v, floor); });
      const Row row = WalkedSample(frame, {}, kElectrodesX).walk(1e7);
      QCOMPARE_CLOSE(columnOf(row, "mean_chord"), 4.0 / 3, 0.01);
      QCOMPARE_KNUDSEN(row, tauOfDuct(1, 2), 0);
    }
  }

  void aFlatSampleIsDrawnOut() {
    // Discs of radius 7, and their image. Cauchy's mean chord is 4 V / S.
    const Frame discs = frameOf(boxCell({24, 24, 1}, {true, true, false}), {{12, 12, 0.5}, {0, 0, 0.5}});
    Frame image = imageOf({48, 48, 1}, [](const Shift& v) {
      const auto from = [&](double centre) {
        return std::hypot(std::remainder(v.x + 0.5 - centre, 48), std::remainder(v.y + 0.5 - centre, 48));
      };
      return std::min(from(0.3), from(24.3)) > 14;
    });
    image.cell = discs.cell;
    const double chord = 4 * (24 * 24 - 2 * kPi * 49) / (2 * 2 * kPi * 7);
    const MeasureSettings gas{.meanFreePath = 50};
    const Row exact = WalkedSample(discs, aroundSpheres(7, 0.5), kPeriodicX).walk(1e7, gas);
    const Row drawn = WalkedSample(image, {}, kPeriodicX).walk(3e7, gas);
    QCOMPARE_CLOSE(columnOf(exact, "mean_chord"), chord, 0.01);
    QCOMPARE_CLOSE(columnOf(drawn, "mean_chord"), chord, 0.02);
    QCOMPARE_KNUDSEN(drawn, columnOf(exact, "tau_knudsen"), 0.02);
  }

  void bedsOfSpheresMeetTheirReference() {
    // These references are Monte Carlo results on one other bed each, good to 5%.
    for (const auto& [porosity, expected] : {std::pair{0.9, 1.55}, {0.7, 1.80}, {0.5, 2.11}}) {
      const Row row = WalkedSample(sphereBed(500, porosity), aroundSpheres(1, 0.8), kPeriodicX).walk(2e7);
      QCOMPARE_KNUDSEN(row, expected, 0.05);
      QCOMPARE_CLOSE(columnOf(row, "mean_chord"), 4 / (3 * -std::log(porosity)), 0.05);
    }
    // Dense beds of this size differ by 9%, so this reference is of the very same bed: a plain walk by another program,
    // in double precision and without the potential, good to 1%.
    const Row dense = WalkedSample(sphereBed(500, 0.3), aroundSpheres(1, 0.6), kPeriodicX).walk(3e7);
    QCOMPARE_KNUDSEN(dense, 3.68, 0.01);
    QCOMPARE_CLOSE(columnOf(dense, "mean_chord"), 1.115, 0.01);
  }

  void theCellsShapeDoesNotMatter() {
    // One lattice in two cells, and its mirror planes as closed faces. The probe makes up half of the radius.
    const Frame cubic = frameOf(boxCell({1, 1, 1}), {{0.5, 0.5, 0.5}});
    Frame skewed = cubic;
    skewed.cell->vectors = {{1, 1, 0}, {0, 1, 1}, {0, 1, 0}};
    Frame closed = cubic;
    closed.cell->periodic = {true, false, false};
    const double radius = 0.56;
    const double cap = radius - 0.5;
    const double volume = 1 - 4 * kPi / 3 * std::pow(radius, 3) + 2 * kPi * cap * cap * (3 * radius - cap);
    const double area = 4 * kPi * radius * (radius - 3 * cap);
    const Settings settings = aroundSpheres(radius / 2, 0.08, radius / 2);
    const Row reference = WalkedSample(cubic, settings, kPeriodicX).walk(3e7);
    for (const auto& [frame, which] : {std::pair{skewed, kPeriodicX}, {closed, kPeriodicX}, {closed, kElectrodesX}}) {
      const Row row = WalkedSample(frame, settings, which).walk(1e7);
      QCOMPARE_CLOSE(columnOf(row, "mean_chord"), 4 * volume / area, 0.01);
      QCOMPARE_KNUDSEN(row, columnOf(reference, "tau_knudsen"), 0.01);
    }
  }

  void aDenseGasMeetsTheSolver() {
    const WalkedSample array = sphereArray();
    const Row walked = array.walk(4e7, {.meanFreePath = 0.05});
    QVERIFY(!mentions(walked.notices, "interpolated"));
    QVERIFY(columnOf(walked, "tau_knudsen_error") < 0.02);
    QCOMPARE_KNUDSEN(walked, kTauOfArray, 0);
    const Row denser = array.walk(5e6, {.meanFreePath = 1e-5});
    QVERIFY(mentions(denser.notices, "interpolated"));
    QCOMPARE_CLOSE(columnOf(denser, "knudsen_diffusivity"), 1e-5 / 3 / kTauOfArray, 0.005);

    const Frame empty = imageOf({4, 4, 4}, [](const Shift&) { return true; });
    const Row free = WalkedSample(empty, {}, kElectrodesX).walk(1e7, {.meanFreePath = 7});
    QCOMPARE_KNUDSEN(free, 1, 0);
    QVERIFY(!free.measure("mean_chord"));
  }

  void theErrorIsTheScatterOverSeeds() {
    constexpr int kSeeds = 24;
    const WalkedSample duct(squareDuct(1), {}, kElectrodesX);
    double squares = 0;
    for (int seed = 0; seed < kSeeds; ++seed) {
      const Row row = duct.walk(2e6, {.seed = seed});
      squares += std::pow((columnOf(row, "tau_knudsen") - tauOfDuct(1, 1)) / columnOf(row, "tau_knudsen_error"), 2);
    }
    QCOMPARE_CLOSE(std::sqrt(squares / kSeeds), 1, 0.45);
  }

  void aSeedRepeatsOnAnyNumberOfThreads() {
    const WalkedSample bed(sphereBed(50, 0.5), aroundSpheres(1, 0.5), kPeriodicX);
    const Row first = bed.walk(5e6);
    const tbb::global_control oneThread(tbb::global_control::max_allowed_parallelism, 1);
    QVERIFY(first.measure("tau_knudsen") && bed.walk(5e6).measures == first.measures);
    QVERIFY(bed.walk(5e6, {.seed = 2}).measures != first.measures);
  }

  void bothBackEndsTakeTheSameWays() {
    if (backend()->name() == "cpu") QSKIP("there is only one back end");
    for (const auto& [frame, settings] :
         {std::pair{sphereBed(50, 0.5), aroundSpheres(1, 0.5)}, {slantedTube(4, {1, 1, 1}), {}}}) {
      const Row own = WalkedSample(frame, settings, kPeriodicX).walk(5e6, {.meanFreePath = 9});
      const Row onCpu = WalkedSample(frame, settings, kPeriodicX, makeCpuBackend()).walk(5e6, {.meanFreePath = 9});
      QCOMPARE_CLOSE(columnOf(own, "mean_chord"), columnOf(onCpu, "mean_chord"), 1e-12);
      QCOMPARE_CLOSE(columnOf(own, "tau_knudsen"), columnOf(onCpu, "tau_knudsen"), 1e-5);
    }
  }

  void aWalkReportsAndCanBeCancelled() {
    const WalkedSample duct(squareDuct(1), {}, kElectrodesX);
    std::stop_source source;
    const Progress stopsMidway{source.get_token(), [&](std::string_view, double done) {
                                 if (done > 0.1) source.request_stop();
                               }};
    QVERIFY_THROWS_EXCEPTION(Cancelled, duct.walk(2e6, {}, stopsMidway));
    QVERIFY(duct.walk(2e6).measure("tau_knudsen"));
  }

  void aMissingResultIsExplained() {
    const auto explains = [](const Row& row, std::string_view words) {
      return !row.measure("tau_knudsen") && mentions(row.notices, words);
    };
    QVERIFY(explains(knudsenRow(imageOf({4, 4, 4}, [](const Shift&) { return true; })), "no walls"));
    QVERIFY(explains(knudsenRow(imageOf({4, 4, 4}, [](const Shift& v) { return v.x != 2; })), "no pore leads"));
    QVERIFY(explains(knudsenRow(imageOf({4, 4, 4}, [](const Shift& v) { return v.z % 3 != 0; })), "flat plates"));
    QVERIFY(explains(sphereArray().walk(1e8), "flat plates"));
    const Frame speck = imageOf({40, 40, 40}, [](const Shift& v) { return v != Shift{9, 9, 9}; });
    QVERIFY(explains(knudsenRow(speck), "too far apart"));
    const Frame mixed = labelledImage({4, 4, 4}, {1, 2}, [](const Shift& v) { return v.z % 2; });
    QVERIFY(explains(knudsenRow(mixed), "several conductivities"));
  }

  void pathsRunFromSphereToSphere() {
    const Frame bed = sphereBed(40, 0.5);
    const Cell& cell = *bed.cell;
    const auto clearance = [&](const Vec3& point) {
      double least = kInfinity;
      for (const Vec3& centre : bed.positions) {
        Vec3 apart = point - centre;
        for (int k = 0; k < 3; ++k) apart[k] = std::remainder(apart[k], cell.thickness(k));
        least = std::min(least, norm(apart) - 1);
      }
      return least;
    };
    int onWalls = 0;
    for (const WalkerPath& path : solvePores(bed, aroundSpheres(1, 0.4), kPeriodicX)->walkerPaths({}, 50, 20)) {
      for (std::size_t k = 1; k < path.points.size(); ++k) {
        const Vec3 flight = path.points[k] - path.points[k - 1];
        QVERIFY(std::abs(norm(flight) - (path.flown[k] - path.flown[k - 1])) < 1e-4);
        for (const double share : {0.25, 0.5, 0.75, 1.0})
          QVERIFY(clearance(path.points[k - 1] + flight * share) > -1e-4);
        QVERIFY(std::abs(cell.fraction(path.points[k], 0) - 0.5) < 0.50001);
        onWalls += clearance(path.points[k]) < 1e-4 ? 1 : 0;
      }
    }
    QCOMPARE_CLOSE(onWalls, 50 * 20, 0.01);
  }
};

MEANDER_SUITE(KnudsenTest);

}  // namespace meander::test

#include "knudsen_test.moc"
