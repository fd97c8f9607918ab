#include "tests/validation/pore_harness.hpp"

namespace meander::test {

class PoreNecksTest : public QObject {
  Q_OBJECT

  static PoreSummary onTheGridAlone(const Frame& frame, const Settings& settings) {
    Pipeline pipeline(backend());
    return pipeline.poreGrids(shared(frame), settings).space(kPeriodicX, {})->summary();
  }

  static Frame sizedGas(unsigned seed) {
    Random random(seed);
    Frame frame = gas(random, seed % 2 == 0 ? boxCell({6, 7, 8}) : skewedCell(random, {6, 7, 8}), 70);
    for (std::size_t atom = 0; atom < frame.atomCount(); ++atom) frame.radii.push_back(random.between(0.6, 1.1));
    return frame;
  }

 private slots:
  void closePackedDiametersAreExactInEitherCell() {
    for (const char* file : {"fcc.xyz", "fcc-primitive.xyz"}) {
      for (const double voxel : {0.3, 0.07}) {
        const Row row = poreRow(*poreFile(file)->read(0), aroundSpheres(0.33, voxel), kPeriodicX);
        // The octahedral hole, and the triangle of three neighbours.
        QCOMPARE_CLOSE(*row.largestCavityDiameter, 1 - 0.66, 1e-4);
        QCOMPARE_CLOSE(*row.poreLimitingDiameter, 2 / std::sqrt(6.0) - 0.66, 1e-4);
      }
    }
  }

  void discsPassBetweenTwoAtATime() {
    const Row row = poreRow(crystal(Crystal::Sc, {4, 3, 1}, 1), aroundSpheres(0.41, 0.2), kPeriodicX);
    QCOMPARE_CLOSE(*row.poreLimitingDiameter, 0.18, 1e-4);
    QCOMPARE_CLOSE(*row.largestCavityDiameter, std::sqrt(2.0) - 0.82, 1e-4);
  }

  void diametersDoNotDependOnWhereTheCellStarts() {
    for (unsigned seed = 0; seed < 6; ++seed) {
      Frame frame = sizedGas(seed);
      const Settings settings{.phase = Phase::Pores, .pores = {.voxel = 1}};
      const Row first = poreRow(frame, settings, kPeriodicX);
      frame.cell->origin += Vec3{0.31, 1.77, -0.43};
      const Row second = poreRow(frame, settings, kPeriodicX);
      QCOMPARE_LT(std::abs(*second.largestCavityDiameter - *first.largestCavityDiameter), 1e-4);
      QCOMPARE_LT(std::abs(*second.poreLimitingDiameter - *first.poreLimitingDiameter), 1e-3);
    }
  }

  /// The grid finds its ways by other means than the diameter does, so each tests the other.
  void theGridItselfClosesAtTheLimitingDiameter() {
    for (unsigned seed = 0; seed < 6; ++seed) {
      const Frame frame = sizedGas(seed);
      Settings settings{.phase = Phase::Pores, .pores = {.voxel = 0.2}};
      const double radius = *poreRow(frame, settings, kPeriodicX).poreLimitingDiameter / 2;
      for (const double excess : {-0.002, 0.002}) {
        settings.pores.probe = radius + excess;
        QVERIFY2(((onTheGridAlone(frame, settings).wrapMask & 1) != 0) == (excess < 0),
                 qPrintable(QString("seed %1, %2").arg(seed).arg(excess)));
      }
    }
  }

  void aWallThinnerThanAVoxelDoesNotLeak() {
    // The windows close at a radius of √½. Just beyond it their wall is 0.02 thick, and the voxels are 0.14.
    const Frame cubic = crystal(Crystal::Sc, {2, 2, 2}, 1);
    const PoreSummary shut = onTheGridAlone(cubic, aroundSpheres(std::sqrt(0.5) + 1e-4, 0.14));
    QCOMPARE(shut.dimensionality, 0);
    QCOMPARE(shut.clusters, 8);
    QCOMPARE(onTheGridAlone(cubic, aroundSpheres(std::sqrt(0.5) - 1e-4, 0.14)).dimensionality, 3);
    const Frame discs = crystal(Crystal::Sc, {4, 3, 1}, 1);
    QCOMPARE(onTheGridAlone(discs, aroundSpheres(0.5001, 0.14)).dimensionality, 0);
    QCOMPARE(onTheGridAlone(discs, aroundSpheres(0.4999, 0.14)).dimensionality, 2);
  }

  void theVerdictHoldsOnAnyGrid() {
    const Frame frame = sizedGas(2);
    for (const Case which : {kPeriodicY, Case{1, Boundary::Electrodes}}) {
      Settings settings{.phase = Phase::Pores, .pores = {.voxel = 1}};
      const double radius = *poreRow(frame, settings, which).poreLimitingDiameter / 2;
      for (const double voxel : {0.4, 1.5, 3.0, 20.0}) {
        for (const double excess : {-0.01, 0.01}) {
          settings.pores = {.probe = radius + excess, .voxel = voxel};
          const Row row = poreRow(frame, settings, which);
          QCOMPARE(*row.connected, excess < 0);
          QVERIFY(excess < 0 || (row.conductivity == 0 && !row.tauFactor));
        }
      }
    }
  }
};

MEANDER_SUITE(PoreNecksTest);

}  // namespace meander::test

#include "pore_necks_test.moc"
